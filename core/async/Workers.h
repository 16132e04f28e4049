#pragma once

#include "core/async/Task.h"

#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <memory>
#include <variant>

namespace baton {

/// Threads for blocking work. A coroutine that awaits such work is resumed on the thread that owns this
/// object, at the latest during `close`.
class Workers {
public:
    explicit Workers(int most = QThread::idealThreadCount()) { pool_.setMaxThreadCount(most); }
    ~Workers() { close(); }

    /// The work must share nothing with this thread, and runs to its end even if its waiter is cancelled.
    /// Whatever it throws arrives as an `Error`. After `close`, new work is refused.
    template <class Work, class T = std::invoke_result_t<Work>>
    Deferred<T> run(Work work) {
        const Deferred<T> outcome;
        if (closed_) {
            outcome.reject({ErrorCode::Unavailable, "Baton is stopping."});
            return outcome;
        }
        const auto promise = std::make_shared<QPromise<void>>();
        const auto result = std::make_shared<std::variant<T, Error>>();
        auto* watcher = new QFutureWatcher<void>(&pool_);
        QObject::connect(watcher, &QFutureWatcherBase::finished, watcher, [watcher, outcome, result] {
            watcher->deleteLater();
            if (T* value = std::get_if<T>(result.get()))
                outcome.resolve(std::move(*value));
            else
                outcome.reject(std::get<Error>(*result));
        });
        watcher->setFuture(promise->future());
        promise->start();
        pool_.start([promise, result, work = std::move(work)] {
            try {
                *result = work();
            } catch (const Error& error) {
                *result = error;
            } catch (const std::bad_alloc&) {
                *result = Error(ErrorCode::Unavailable, "The broker is out of memory.", "Try again later.");
            } catch (const std::exception& failure) {
                *result = Error(ErrorCode::Internal, Message::verbatim(QString::fromUtf8(failure.what())));
            }
            promise->finish();
        });
        return outcome;
    }

    /// Blocks until the work under way has ended, and delivers its results.
    void close() {
        closed_ = true;
        pool_.waitForDone();
        for (QObject* watcher : QObjectList(pool_.children()))
            QCoreApplication::sendPostedEvents(watcher, QEvent::FutureCallOut);
    }

private:
    QThreadPool pool_;
    bool closed_ = false;
};

} // namespace baton
