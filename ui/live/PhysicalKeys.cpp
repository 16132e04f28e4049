#include "ui/live/PhysicalKeys.h"

#include <QHash>

namespace baton::ui {
namespace {

// X11 and Wayland add this offset to the kernel's key numbers.
constexpr quint32 xkbOffset = 8;

QHash<quint32, PhysicalKey> makeTable() {
    QHash<quint32, PhysicalKey> keys{
        {1, {"Escape", 27}},           {12, {"Minus", 189}},      {13, {"Equal", 187}},
        {14, {"Backspace", 8}},        {15, {"Tab", 9}},          {26, {"BracketLeft", 219}},
        {27, {"BracketRight", 221}},   {28, {"Enter", 13}},       {29, {"ControlLeft", 17}},
        {39, {"Semicolon", 186}},      {40, {"Quote", 222}},      {41, {"Backquote", 192}},
        {42, {"ShiftLeft", 16}},       {43, {"Backslash", 220}},  {51, {"Comma", 188}},
        {52, {"Period", 190}},         {53, {"Slash", 191}},      {54, {"ShiftRight", 16}},
        {55, {"NumpadMultiply", 106}}, {56, {"AltLeft", 18}},     {57, {"Space", 32}},
        {58, {"CapsLock", 20}},        {69, {"NumLock", 144}},    {70, {"ScrollLock", 145}},
        {74, {"NumpadSubtract", 109}}, {78, {"NumpadAdd", 107}},  {83, {"NumpadDecimal", 110}},
        {86, {"IntlBackslash", 226}},  {87, {"F11", 122}},        {88, {"F12", 123}},
        {89, {"IntlRo", 193}},         {96, {"NumpadEnter", 13}}, {97, {"ControlRight", 17}},
        {98, {"NumpadDivide", 111}},   {99, {"PrintScreen", 44}}, {100, {"AltRight", 18}},
        {102, {"Home", 36}},           {103, {"ArrowUp", 38}},    {104, {"PageUp", 33}},
        {105, {"ArrowLeft", 37}},      {106, {"ArrowRight", 39}}, {107, {"End", 35}},
        {108, {"ArrowDown", 40}},      {109, {"PageDown", 34}},   {110, {"Insert", 45}},
        {111, {"Delete", 46}},         {119, {"Pause", 19}},      {124, {"IntlYen", 220}},
        {125, {"MetaLeft", 91}},       {126, {"MetaRight", 92}},  {127, {"ContextMenu", 93}}};

    // Runs of neighbouring keys, whose key codes follow from their characters.
    const auto addRun = [&keys](quint32 first, const char* prefix, std::string_view characters,
                                int keyCodeOffset) {
        for (const char character : characters)
            keys.insert(first++, {prefix + QString(character), character + keyCodeOffset});
    };
    addRun(2, "Digit", "1234567890", 0);
    addRun(16, "Key", "QWERTYUIOP", 0);
    addRun(30, "Key", "ASDFGHJKL", 0);
    addRun(44, "Key", "ZXCVBNM", 0);
    addRun(71, "Numpad", "789", 96 - '0');
    addRun(75, "Numpad", "456", 96 - '0');
    addRun(79, "Numpad", "1230", 96 - '0');
    for (int number = 1; number <= 10; ++number)
        keys.insert(58 + number, {QString("F%1").arg(number), 111 + number});
    return keys;
}

const QHash<quint32, PhysicalKey>& table() {
    static const auto keys = makeTable();
    return keys;
}

} // namespace

PhysicalKey physicalKey(quint32 nativeScanCode) {
    return table().value(nativeScanCode - xkbOffset);
}

quint32 scanCodeOf(const QString& code) {
    const auto found = std::ranges::find(table(), code, &PhysicalKey::code);
    return found == table().end() ? 0 : found.key() + xkbOffset;
}

} // namespace baton::ui
