#pragma once

#include "core/chromium/tab/Tab.h"

#include <QDeadlineTimer>

namespace baton::drive {

/// A tab, for the length of one call by an agent. Copies share the call's deadline.
class Page {
public:
    /// Until the last copy goes, the page's dialogs are dismissed, as Playwright would do: they stop the
    /// page.
    Page(chromium::Tab& tab, page::TabGuard guard, Duration timeout);

    /// Throws if the tab has closed, or as the guard does. Ask anew after each wait.
    chromium::Tab& tab() const;
    const QString& id() const { return id_; }
    Duration timeout() const { return timeout_; }
    bool isOverdue() const { return deadline_.hasExpired(); }
    Page withTimeout(Duration timeout) const;

    /// A moment between two looks at the page.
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
