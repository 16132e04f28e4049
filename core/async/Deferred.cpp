#include "core/async/Deferred.h"

#include <QAbstractEventDispatcher>
#include <QTimer>

namespace baton {

QObject* startTimer(Duration delay, const std::function<void()>& act) {
    auto* timer = new QTimer(QAbstractEventDispatcher::instance());
    timer->setSingleShot(true);
    timer->setTimerType(Qt::PreciseTimer);
    timer->callOnTimeout(timer, act);
    timer->start(delay);
    return timer;
}

void callLater(std::function<void()> act) {
    if (QObject* loop = QAbstractEventDispatcher::instance())
        QMetaObject::invokeMethod(loop, std::move(act), Qt::QueuedConnection);
}

} // namespace baton
