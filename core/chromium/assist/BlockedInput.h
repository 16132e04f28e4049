#pragma once

#include "core/chromium/assist/Notices.h"
#include "core/chromium/assist/PageScript.h"

#include <QElapsedTimer>

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Finds out that a dialog of the browser's own is taking the operator's input, and offers a way out. It
/// looks for a request for a security key at the start, and for any dialog when the page misses a click or a
/// key.
class BlockedInput : public QObject {
public:
    BlockedInput(chromium::Browser& browser, chromium::Tab& tab, PageScript& script, Notices& notices);

private:
    Task<> checkForEarlyKeyRequest();
    Task<> checkGesture();
    Task<bool> isBlocked();
    Task<> endKeyRequest(bool isInMainFrame);
    Task<> cancelDialog();
    Task<> leaveAndReturn();

    chromium::Browser& browser_;
    QPointer<chromium::Tab> tab_;
    PageScript& script_;
    Notices& notices_;
    /// Since a frame last reported input.
    QElapsedTimer sinceHeard_;
    bool isChecking_ = false;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
