#pragma once

#include "core/async/Task.h"

#include <QPointer>

/// While the browser shows a dialog of its own over a tab, it drops all input to that tab. CDP neither
/// reports such a dialog nor has a command to close it.
namespace baton::chromium {

class Browser;
class Tab;

/// Releases a key that has no name, and looks whether any frame has counted that. In doubt, it says no.
Task<bool> ignoresInput(QPointer<Tab> tab);

/// Cancels the dialog by pressing Escape in the tab's window. With no dialog, that stops the tab's load. It
/// gives false if the window cannot be reached, as a popup's cannot.
Task<bool> cancelNativeDialog(Browser* browser, QString tabId);

} // namespace baton::chromium
