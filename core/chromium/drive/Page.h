#pragma once

#include "core/chromium/tab/Tab.h"

#include <QDeadlineTimer>

namespace baton::drive {

/// A tab, for the length of one call by an agent. Copies share the call's deadline.
class Page {
public:
    /// Until the last copy is destroyed, the page's dialogs are dismissed as Playwright would dismiss them,
    /// because a dialog blocks the page.
    Page(chromium::Tab& tab, page::TabGuard guard, Duration timeout);

    /// Throws if the tab has closed, or if the guard throws. Call it again after each wait.
    chromium::Tab& tab() const;
    const QString& id() const { return id_; }
    Duration timeout() const { return timeout_; }
    bool isOverdue() const { return deadline_.hasExpired(); }
    Page withTimeout(Duration timeout) const;

    /// Waits for the interval between two checks of the page.
    Deferred<> nextPoll() const;

private:
    QPointer<chromium::Tab> tab_;
    QString id_;
    page::TabGuard guard_;
    Duration timeout_;
    QDeadlineTimer deadline_;
    std::shared_ptr<QObject> dialogDismisser_;
};

} // namespace baton::drive
