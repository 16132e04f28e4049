#include "core/chromium/drive/Keys.h"

#include "core/errors/Error.h"

#include <QHash>
#include <QRegularExpression>

namespace baton::drive {
namespace {

using protocol::Key;

struct PhysicalKey {
    Key plain;
    /// The character with Shift, if that differs.
    QString shifted;
};

std::vector<PhysicalKey> makeKeyboard() {
    std::vector<PhysicalKey> keys;
    const auto add = [&](const QString& code, int keyCode, const QString& characters) {
        const QString key = characters.isEmpty() ? code : characters.left(1);
        keys.push_back(
            {{.key = key, .code = code, .keyCode = keyCode, .text = characters.left(1)}, characters.mid(1)});
    };
    const auto addRun = [&](int keyCode, const QStringList& codes, const QString& characters = {}) {
        for (qsizetype i = 0; i < codes.size(); ++i)
            add(codes[i], keyCode + i, characters.mid(2 * i, 2));
    };
    for (char letter = 'A'; letter <= 'Z'; ++letter)
        add(QString("Key") + letter, letter, QString(letter).toLower() + letter);
    for (int digit = 0; digit <= 9; ++digit)
        add(QString("Digit%1").arg(digit), '0' + digit, QString::number(digit) + ")!@#$%^&*("[digit]);
    for (int number = 1; number <= 12; ++number)
        add(QString("F%1").arg(number), 111 + number, {});
    addRun(8, {"Backspace", "Tab"});
    addRun(27, {"Escape"});
    addRun(32, {"Space"}, " ");
    addRun(33, {"PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"});
    addRun(45, {"Insert", "Delete"});
    addRun(186, {"Semicolon", "Equal", "Comma", "Minus", "Period", "Slash", "Backquote"}, ";:=+,<-_.>/?`~");
    addRun(219, {"BracketLeft", "Backslash", "BracketRight", "Quote"}, "[{\\|]}'\"");
    keys.push_back({{.key = "Enter", .code = "Enter", .keyCode = 13, .text = "\r"}});
    for (const auto& [name, keyCode, bit] : {std::tuple("Shift", 16, protocol::Shift),
                                             {"Control", 17, protocol::Control},
                                             {"Alt", 18, protocol::Alt},
                                             {"Meta", 91, protocol::Meta}})
        keys.push_back({{.key = name,
                         .code = name + QString("Left"),
                         .keyCode = keyCode,
                         .modifiers = bit,
                         .location = 1}});
    return keys;
}

std::optional<Key> keyNamed(const QString& name, int modifiers) {
    static const auto keyboard = makeKeyboard();
    for (const auto& [plain, shifted] : keyboard) {
        if (name.isEmpty() || (name != plain.key && name != plain.code && name != shifted))
            continue;
        Key key = plain;
        key.modifiers |= modifiers;
        if (!shifted.isEmpty() && (name == shifted || (modifiers & protocol::Shift) != 0))
            key.key = key.text = shifted;
        if ((modifiers & ~protocol::Shift) != 0)
            key.text.clear();
        return key;
    }
    if (name.toUcs4().size() == 1)
        return Key{.key = name, .text = name, .modifiers = modifiers};
    return std::nullopt;
}

Keystrokes withReleases(Keystrokes keys) {
    for (std::size_t i = keys.size(); i-- > 0;) {
        Key release = keys[i];
        release.down = false;
        release.modifiers = i == 0 ? 0 : keys[i - 1].modifiers;
        keys.push_back(release);
    }
    return keys;
}

} // namespace

Keystrokes keystrokesNamed(const QString& name, const QString& field) {
    // A plus that follows another, or stands alone, is the key itself.
    static const QRegularExpression separator(R"((?<=[^+])\+)");
    Keystrokes presses;
    for (const QString& part : QString(name).replace("ControlOrMeta", "Control").split(separator)) {
        const auto key = keyNamed(part, presses.empty() ? 0 : presses.back().modifiers);
        if (!key)
            throw Error::invalid(field, "must name a key, such as Enter, Tab, ArrowDown, a or Control+A");
        presses.push_back(*key);
    }
    return withReleases(presses);
}

Keystrokes keystrokesTyping(char32_t character) {
    return withReleases({*keyNamed(QString::fromUcs4(&character, 1), 0)});
}

} // namespace baton::drive
