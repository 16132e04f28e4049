#pragma once

#include "core/protocol/Replies.h"
#include "core/types/EnumNames.h"

#include <QString>

#include <variant>

/// What an operator does to a page. The broker applies it to the takeover that the console both holds
/// and watches, and drops it otherwise.
namespace baton::protocol {

/// Bits of `modifiers`, as CDP numbers them.
enum Modifier { Alt = 1, Control = 2, Meta = 4, Shift = 8 };

/// A key in the words of the DOM's KeyboardEvent.
struct Key {
    static constexpr auto type = "key";
    bool down = true;
    QString key;
    QString code;
    int keyCode = 0;
    /// What it types, if anything.
    QString text;
    int modifiers = 0;
    int location = 0;
    bool repeat = false;
    /// From a Mac's keyboard, whose editing keys differ.
    bool mac = false;

    void fields(auto&& visit) {
        visit("down", down);
        visit("key", key);
        visit("code", code);
        visit("key_code", keyCode);
        visit("text", text);
        visit("modifiers", modifiers);
        visit("location", location);
        visit("repeat", repeat);
        visit("mac", mac);
    }
};

/// What an input method shows while it works. `Text` replaces it, and empty text cancels it.
struct Compose {
    static constexpr auto type = "compose";
    QString text;
    int caret = 0;

    void fields(auto&& visit) {
        visit("text", text);
        visit("caret", caret);
    }
};

enum class EditAction { Copy, Cut, Paste, SelectAll };
constexpr auto namesOf(EditAction /*tag*/) {
    return std::array{"copy", "cut", "paste", "select_all"};
}

/// Uses the operator's clipboard.
struct Edit {
    static constexpr auto type = "edit";
    using Reply = CopiedText;
    EditAction action = EditAction::Copy;
    /// The shortcut key was sent just before, and the page may have handled that key itself.
    bool byKey = false;
    QString text;
    QString html;

    void fields(auto&& visit) {
        visit("action", action);
        visit("by_key", byKey);
        visit("text", text);
        visit("html", html);
    }
};

/// Text that no single key types, such as an input method's result.
struct Text {
    static constexpr auto type = "text";
    QString text;

    void fields(auto&& visit) { visit("text", text); }
};

/// A place in a picture, in its pixels, with the size of the picture that was on screen.
struct Aim {
    double x = 0;
    double y = 0;
    int width = 0;
    int height = 0;

    void fields(auto&& visit) {
        visit("x", x);
        visit("y", y);
        visit("width", width);
        visit("height", height);
    }
};

enum class MouseAction { Move, Press, Release };
constexpr auto namesOf(MouseAction /*tag*/) {
    return std::array{"move", "press", "release"};
}

enum class Button { None, Left, Right, Middle, Back, Forward };
constexpr auto namesOf(Button /*tag*/) {
    return std::array{"none", "left", "right", "middle", "back", "forward"};
}

struct Mouse {
    static constexpr auto type = "mouse";
    MouseAction action = MouseAction::Move;
    Aim at;
    Button button = Button::None;
    int clicks = 0;
    int modifiers = 0;

    void fields(auto&& visit) {
        visit("action", action);
        visit("at", at);
        visit("button", button);
        visit("clicks", clicks);
        visit("modifiers", modifiers);
    }
};

/// Distances are CSS pixels; positive scrolls down or right.
struct Wheel {
    static constexpr auto type = "wheel";
    Aim at;
    double dx = 0;
    double dy = 0;
    int modifiers = 0;

    void fields(auto&& visit) {
        visit("at", at);
        visit("dx", dx);
        visit("dy", dy);
        visit("modifiers", modifiers);
    }
};

/// Lets go of every key and button, because the page has lost the operator's focus.
struct ReleaseAll {
    static constexpr auto type = "release_all";

    void fields(auto&& /*visit*/) {}
};

using Input = std::variant<Key, Text, Compose, Mouse, Wheel, ReleaseAll>;

} // namespace baton::protocol
