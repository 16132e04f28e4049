#pragma once

#include "core/base/Async.h"

#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace baton {

/// Runs blocking work on a pool, and settles on this thread. The work must share nothing with it. Nothing is
/// settled once the pool has been destroyed, so `drain` it first.
template <class Work, class T = std::invoke_result_t<Work>>
Deferred<T> offThread(QThreadPool& pool, Work work) {
    const Deferred<T> outcome;
    const auto promise = std::make_shared<QPromise<void>>();
    const auto result = std::make_shared<std::variant<T, Error>>();
    auto* watcher = new QFutureWatcher<void>(&pool);
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher, [watcher, outcome, result] {
        watcher->deleteLater();
        if (T* value = std::get_if<T>(result.get()))
            outcome.resolve(std::move(*value));
        else
            outcome.reject(std::get<Error>(*result));
    });
    watcher->setFuture(promise->future());
    promise->start();
    pool.start([promise, result, work = std::move(work)] {
        try {
            *result = work();
        } catch (const Error& error) {
            *result = error;
        }
        promise->finish();
    });
    return outcome;
}

/// Waits for the pool's work, and settles it.
inline void drain(QThreadPool& pool) {
    pool.waitForDone();
    for (QObject* watcher : QObjectList(pool.children()))
        QCoreApplication::sendPostedEvents(watcher, QEvent::FutureCallOut);
}

} // namespace baton
