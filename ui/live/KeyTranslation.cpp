#include "ui/live/KeyTranslation.h"

#include "ui/live/PhysicalKeys.h"

#include <QHash>
#include <QOperatingSystemVersion>

namespace baton::ui {
namespace {

struct NamedKey {
    QString key;
    int keyCode = 0;
};

constexpr bool onMac = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;

enum Location { Standard, Left, Right, Keypad };

std::optional<NamedKey> namedKey(int key) {
    static const QHash<int, NamedKey> names{
        {Qt::Key_Escape, {"Escape", 27}},     {Qt::Key_Tab, {"Tab", 9}},
        {Qt::Key_Backtab, {"Tab", 9}},        {Qt::Key_Backspace, {"Backspace", 8}},
        {Qt::Key_Return, {"Enter", 13}},      {Qt::Key_Enter, {"Enter", 13}},
        {Qt::Key_Insert, {"Insert", 45}},     {Qt::Key_Delete, {"Delete", 46}},
        {Qt::Key_Pause, {"Pause", 19}},       {Qt::Key_Print, {"PrintScreen", 44}},
        {Qt::Key_Clear, {"Clear", 12}},       {Qt::Key_Home, {"Home", 36}},
        {Qt::Key_End, {"End", 35}},           {Qt::Key_Left, {"ArrowLeft", 37}},
        {Qt::Key_Up, {"ArrowUp", 38}},        {Qt::Key_Right, {"ArrowRight", 39}},
        {Qt::Key_Down, {"ArrowDown", 40}},    {Qt::Key_PageUp, {"PageUp", 33}},
        {Qt::Key_PageDown, {"PageDown", 34}}, {Qt::Key_Shift, {"Shift", 16}},
        {Qt::Key_Control, {"Control", 17}},   {Qt::Key_Alt, {"Alt", 18}},
        {Qt::Key_AltGr, {"AltGraph", 225}},   {Qt::Key_Meta, {"Meta", 91}},
        {Qt::Key_Super_L, {"Meta", 91}},      {Qt::Key_Super_R, {"Meta", 92}},
        {Qt::Key_CapsLock, {"CapsLock", 20}}, {Qt::Key_NumLock, {"NumLock", 144}},
        {Qt::Key_Menu, {"ContextMenu", 93}},  {Qt::Key_ScrollLock, {"ScrollLock", 145}}};
    if (key >= Qt::Key_F1 && key <= Qt::Key_F24)
        return NamedKey{QString("F%1").arg(key - Qt::Key_F1 + 1), 112 + key - Qt::Key_F1};
    if (key >= Qt::Key_Dead_Grave && key <= Qt::Key_Dead_Longsolidusoverlay)
        return NamedKey{"Dead", 0};
    return names.contains(key) ? std::optional(names[key]) : std::nullopt;
}

bool isPrintable(const QString& text) {
    return !text.isEmpty() && text.front().category() != QChar::Other_Control;
}

/// With Ctrl down, Qt's text is a control character or nothing, so the character comes from the key.
QString characterOf(const QKeyEvent& event) {
    if (isPrintable(event.text()))
        return event.text();
    const auto point = static_cast<char32_t>(event.key());
    if (point < ' ' || point > QChar::LastValidCodePoint)
        return "Unidentified";
    const QString character = QString::fromUcs4(&point, 1);
    return event.modifiers().testFlag(Qt::ShiftModifier) ? character : character.toLower();
}

/// A character's code cannot serve as its key code: a full stop is 46, which is the Delete key.
int keyCodeOf(int key, const PhysicalKey& place) {
    if (key >= Qt::Key_A && key <= Qt::Key_Z)
        return key;
    // Layouts move these three, and their key codes move with them.
    static const QHash<int, int> moving{{Qt::Key_Comma, 188}, {Qt::Key_Minus, 189}, {Qt::Key_Period, 190}};
    const bool staysPut = place.code.startsWith(u"Digit") || place.code.startsWith(u"Numpad");
    return staysPut ? place.usKeyCode : moving.value(key, place.usKeyCode);
}

Location locationOf(const QString& code) {
    if (code.startsWith(u"Numpad"))
        return Keypad;
    if (code.startsWith(u"Arrow") || code.startsWith(u"Bracket"))
        return Standard;
    return code.endsWith(u"Left") ? Left : code.endsWith(u"Right") ? Right : Standard;
}

} // namespace

protocol::Key translateKey(const QKeyEvent& event) {
    const PhysicalKey place = physicalKey(event.nativeScanCode());
    protocol::Key key{.down = event.type() == QEvent::KeyPress,
                      .code = place.code,
                      .modifiers = translateModifiers(event.modifiers()),
                      .location = locationOf(place.code),
                      .repeat = event.isAutoRepeat(),
                      .mac = onMac};
    if (const auto named = namedKey(isLinefeed(event) ? Qt::Key_Return : event.key())) {
        key.key = named->key;
        key.keyCode = named->keyCode;
        if (key.key == u"Enter")
            key.text = "\r";
        return key;
    }

    key.key = characterOf(event);
    key.keyCode = keyCodeOf(event.key(), place);
    // Windows reports AltGr as Ctrl and Alt. With those set, Chromium types nothing.
    constexpr int altGr = protocol::Control | protocol::Alt;
    if ((key.modifiers & altGr) == altGr && isPrintable(event.text()) &&
        !(key.key >= u"0" && key.key <= u"9"))
        key.modifiers &= ~altGr;
    if ((key.modifiers & ~protocol::Shift) == 0 && isPrintable(event.text()))
        key.text = event.text();
    return key;
}

protocol::Key translateKey(QKeyCombination keys) {
    static const QHash<QString, QString> punctuation{
        {" ", "Space"},     {"-", "Minus"}, {"=", "Equal"},     {"[", "BracketLeft"}, {"]", "BracketRight"},
        {";", "Semicolon"}, {"'", "Quote"}, {"`", "Backquote"}, {"\\", "Backslash"},  {",", "Comma"},
        {".", "Period"},    {"/", "Slash"}, {"+", "Equal"}};
    const auto press = [keys](quint32 scanCode) {
        return translateKey(
            QKeyEvent(QEvent::KeyPress, keys.key(), keys.keyboardModifiers(), scanCode, 0, 0));
    };
    const QString name = press(0).key;
    if (name.size() > 1)
        return press(scanCodeOf(name));
    return press(scanCodeOf(punctuation.value(name, (name[0].isDigit() ? "Digit" : "Key") + name.toUpper())));
}

std::optional<protocol::EditAction> editOf(const protocol::Key& key) {
    using enum protocol::EditAction;
    const int command = key.mac ? protocol::Meta : protocol::Control;
    const auto is = [&](int modifiers, const char* name) {
        return key.modifiers == modifiers && (name[1] == '\0' ? key.keyCode == name[0] : key.key == name);
    };
    if (is(command, "C") || is(protocol::Control, "Insert"))
        return Copy;
    if (is(command, "X") || is(protocol::Shift, "Delete"))
        return Cut;
    if (is(command, "V") || is(command | protocol::Shift, "V") || is(protocol::Shift, "Insert"))
        return Paste;
    return std::nullopt;
}

bool isLinefeed(const QKeyEvent& event) {
    return event.nativeVirtualKey() == 0xff0a;
}

int translateModifiers(Qt::KeyboardModifiers modifiers) {
    const auto bit = [modifiers](Qt::KeyboardModifier modifier, int value) {
        return modifiers.testFlag(modifier) ? value : 0;
    };
    // On a Mac, Qt calls the Command key Control.
    return bit(Qt::AltModifier, protocol::Alt) |
           bit(Qt::ControlModifier, onMac ? protocol::Meta : protocol::Control) |
           bit(Qt::MetaModifier, onMac ? protocol::Control : protocol::Meta) |
           bit(Qt::ShiftModifier, protocol::Shift);
}

} // namespace baton::ui
