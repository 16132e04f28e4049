#pragma once

#include "core/errors/Message.h"
#include "core/protocol/SecurityKey.h"

#include <QString>

#include <array>
#include <optional>
#include <vector>

/// What a browser would draw itself and no picture has: dialogs, pickers, choosers and menus.
namespace baton::protocol {

/// In the page's device-independent pixels.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    void fields(auto&& visit) {
        visit("x", x);
        visit("y", y);
        visit("width", width);
        visit("height", height);
    }
};

struct Choice {
    QString label;
    QString group;
    bool disabled = false;
    bool selected = false;

    void fields(auto&& visit) {
        visit("label", label);
        visit("group", group);
        visit("disabled", disabled);
        visit("selected", selected);
    }
};

/// The first four after `None` have CDP's names for dialogs.
enum class PromptKind {
    None,
    Alert,
    Confirm,
    Text,
    Leave,
    Credentials,
    Select,
    Suggest,
    Date,
    Colour,
    File,
    Menu,
    SecurityKey,
    /// `choices` name what the page asks for, such as "geolocation". Accepting allows all of it.
    Permission,
    /// FedCM's chooser. `choices` are the accounts.
    Account,
    /// Accepting hands the page over as a PDF.
    Print,
    /// Something that the browser could not do, or that blocks the page. `explanation` says what.
    Notice,
    /// Never sent. It stands for a newer broker's kind, which this console cannot answer.
    Unknown
};
constexpr auto namesOf(PromptKind /*tag*/) {
    return std::array{"none",         "alert",      "confirm", "prompt", "beforeunload", "credentials",
                      "select",       "suggest",    "date",    "colour", "file",         "menu",
                      "security_key", "permission", "account", "print",  "notice"};
}

/// Whether the page stands still until the prompt is answered.
constexpr bool blocksPage(PromptKind kind) {
    return kind >= PromptKind::Alert && kind <= PromptKind::Credentials;
}

/// Whether the prompt is shown over the whole page, and not at an element.
constexpr bool coversPage(PromptKind kind) {
    return blocksPage(kind) || kind >= PromptKind::SecurityKey;
}

/// The prompt that a live view shows. Each one replaces the one before.
struct Prompt {
    static constexpr auto type = "prompt";
    int view = 0;
    int number = 0;
    PromptKind kind = PromptKind::None;
    /// A date field's type, a chooser's `accept`, or "proxy" for a proxy's credentials.
    QString variety;
    QString origin;
    /// A dialog's text, or a realm.
    QString message;
    /// Baton's own words, for a notice or for FedCM's chooser.
    Message explanation;
    /// The words on a notice's button, if accepting it does something.
    Message remedy;
    /// What the field holds, the link under a menu, or a link that a notice offers for copying.
    QString value;
    QString min;
    QString max;
    bool multiple = false;
    bool editable = false;
    /// There is an image under the menu.
    bool image = false;
    Box area;
    std::vector<Choice> choices;
    std::optional<KeyRequest> key;

    void fields(auto&& visit) {
        visit("view", view);
        visit("number", number);
        visit("kind", kind);
        visit("variety", variety);
        visit("origin", origin);
        visit("message", message);
        visit("explanation", explanation);
        visit("remedy", remedy);
        visit("value", value);
        visit("min", min);
        visit("max", max);
        visit("multiple", multiple);
        visit("editable", editable);
        visit("image", image);
        visit("area", area);
        visit("choices", choices);
        visit("key", key);
    }
};

struct Answer {
    static constexpr auto type = "answer";
    int prompt = 0;
    bool accept = false;
    /// A value, or a user name.
    QString text;
    QString password;
    /// Indexes into `choices`.
    std::vector<int> chosen;
    std::optional<KeyResult> key;

    void fields(auto&& visit) {
        visit("prompt", prompt);
        visit("accept", accept);
        visit("text", text);
        visit("password", password);
        visit("chosen", chosen);
        visit("key", key);
    }
};

/// Part of a file for a chooser. The `Answer` follows the last piece.
struct FilePiece {
    static constexpr auto type = "file_piece";
    int prompt = 0;
    /// This piece starts a new file.
    bool first = false;
    QString name;
    QString mime;
    /// In base64.
    QString data;

    void fields(auto&& visit) {
        visit("prompt", prompt);
        visit("first", first);
        visit("name", name);
        visit("mime", mime);
        visit("data", data);
    }
};

} // namespace baton::protocol
