#pragma once

#include "core/protocol/Input.h"

#include <vector>

namespace baton::drive {

using Keystrokes = std::vector<protocol::Key>;

/// The presses and releases of a key as Playwright names it, such as `Enter` or `Control+Shift+KeyA`.
/// An error names `field`.
Keystrokes keystrokesNamed(const QString& name, const QString& field);

/// The press and release that type one character, from a US keyboard where that has it.
Keystrokes keystrokesTyping(char32_t character);

} // namespace baton::drive
