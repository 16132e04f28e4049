#pragma once

#include <QString>

namespace baton::ui {

/// A place on the keyboard, whatever the layout prints on it.
struct PhysicalKey {
    /// The DOM's `KeyboardEvent.code`; empty if the place is unknown.
    QString code;
    /// Windows' virtual-key code of that place in the US layout.
    int usKeyCode = 0;
};

/// From Qt's native scan code on X11 and Wayland. Other systems need a table of their own.
PhysicalKey physicalKey(quint32 nativeScanCode);
/// The reverse, from `PhysicalKey::code`. It is 0 if the place is unknown.
quint32 scanCodeOf(const QString& code);

} // namespace baton::ui
