#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/chromium/display/Display.h"

#include <QPointer>

#include <optional>

namespace baton::chromium {

/// Where a tab's page should be on the browser's display.
struct WindowPlace {
    Display::Window window = 0;
    /// The window's, in device-independent pixels.
    QRect bounds;
    /// The page's upper edge, in the window's pixels.
    int top = 0;

    bool operator==(const WindowPlace&) const = default;
};

/// Nothing unless the tab is surely in front of a window that can be told from all others. CDP names no X
/// window, so it is found by its bounds. To that end the window may be moved off another, or fitted to an
/// emulated page that it would cut off. `root` is the browser's session.
Task<std::optional<WindowPlace>> findWindowPlace(QPointer<Display> display, cdp::Session root, QString tabId,
                                                 QSize pageSize);

} // namespace baton::chromium
