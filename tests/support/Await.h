#pragma once

#include "core/async/Task.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTimer>

namespace baton {

/// Runs the event loop until a `Task` or a `Deferred` has its result, and gives that or throws its error.
template <class Awaitable>
auto awaited(const Awaitable& awaitable) {
    constexpr int patience = 60'000;
    QTimer limit;
    limit.start(patience);
    const QDeadlineTimer deadline(patience);
    while (!awaitable.isSettled() && !deadline.hasExpired()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    if (!awaitable.isSettled())
        qFatal("A task did not end within a minute.");
    return awaitable.result();
}

} // namespace baton
