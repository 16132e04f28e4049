#pragma once

#include "core/async/Task.h"

namespace baton {

/// Ends after the delay, or as `owner` goes: by then a `QPointer` to it is null. A plain timer that is still
/// running when its thread ends would leave the coroutine asleep for good, with all that it holds.
inline Deferred<> sleepWhileAlive(QObject* owner, Duration delay) {
    const Deferred<> over;
    auto* timer = new QTimer(owner);
    QObject::connect(timer, &QObject::destroyed, [over] { over.resolve(); });
    QObject::connect(timer, &QTimer::timeout, timer, &QObject::deleteLater);
    timer->setTimerType(Qt::PreciseTimer);
    timer->setSingleShot(true);
    timer->start(delay);
    return over;
}

} // namespace baton
