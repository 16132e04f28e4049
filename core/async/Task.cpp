#include "core/async/Task.h"

#include "core/platform/Log.h"

#include <QAbstractEventDispatcher>

namespace baton {
namespace {

Task<> resolveAtEnd(Task<> task, Deferred<> done) {
    co_await detach(std::move(task));
    done.resolve();
}

} // namespace

QObject* startTimer(Duration delay, const std::function<void()>& act) {
    auto* timer = new QTimer(QAbstractEventDispatcher::instance());
    timer->setSingleShot(true);
    timer->setTimerType(Qt::PreciseTimer);
    timer->callOnTimeout(timer, act);
    timer->start(delay);
    return timer;
}

Task<> detach(Task<> task, std::function<void(const Error&)> failed) {
    try {
        co_await task;
    } catch (const Error& error) {
        if (failed)
            failed(error);
        else
            log::debug(error.message());
    }
}

Task<> allSettled(std::vector<Task<>> tasks) {
    for (Task<>& task : tasks)
        co_await detach(std::move(task));
}

Deferred<> waitAtMost(Duration patience, Task<> task) {
    const Deferred<> done;
    resolveAtEnd(std::move(task), done);
    return done.await_ready() ? done : done.resolveAfter(patience);
}

} // namespace baton
