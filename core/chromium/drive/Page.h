#pragma once

#include "core/chromium/tab/Tab.h"

#include <QDeadlineTimer>

namespace baton::drive {

/// A tab, for the length of one call by an agent. Copies share the call's deadline.
class Page {
public:
    /// Throws once the agent may no longer act on the tab.
    using Guard = std::function<void(const chromium::Tab&)>;

    /// Until the last copy goes, the page's dialogs are dismissed, as Playwright would do: they stop the
    /// page.
    Page(chromium::Tab& tab, Guard guard, Duration timeout);

    /// Throws if the tab has closed, or as the guard does. Ask anew after each wait.
    chromium::Tab& tab() const;
    const QString& id() const { return id_; }
    Duration timeout() const { return timeout_; }
    bool isOverdue() const { return deadline_.hasExpired(); }
    Page withTimeout(Duration timeout) const;

    /// A moment between two looks at the page.
    Deferred<> pause() const;

private:
    QPointer<chromium::Tab> tab_;
    QString id_;
    Guard guard_;
    Duration timeout_;
    QDeadlineTimer deadline_;
    std::shared_ptr<QObject> dismissing_;
};

} // namespace baton::drive
