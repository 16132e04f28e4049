#include "core/broker/WriteBackSchedule.h"

#include <QElapsedTimer>

namespace baton::broker {
namespace {

// The browser does not report cookies that a script sets, so they are polled.
constexpr Duration pollInterval = 2s;
/// A check is followed by a rest of so many times its length.
constexpr int restFactor = 4;
constexpr Duration longestRest = 5s;
// A locked keychain may ask the person for its password at each try.
constexpr Duration restAfterFailure = 30s;

} // namespace

WriteBackSchedule::WriteBackSchedule(ContextLogins::Ptr logins)
    : logins_(std::move(logins)), watch_(logins_->storage().watch()) {
    for (Lane* lane : {&cookies_, &storage_}) {
        lane->timer.setSingleShot(true);
        connect(&lane->timer, &QTimer::timeout, this, [this, lane] { tasks_.start(run(lane)); });
    }
    connect(watch_.get(), &page::StorageWatch::cookiesChanged, this, [this] { want(cookies_); });
    connect(watch_.get(), &page::StorageWatch::storageChanged, this, [this] {
        logins_->noteStorageChange();
        want(storage_);
    });
    connect(watch_.get(), &page::StorageWatch::passwordSent, logins_.get(), &ContextLogins::notePassword);
    connect(logins_.get(), &ContextLogins::due, this,
            [this] { want(logins_->depthOfChanges() == cookies_.depth ? cookies_ : storage_); });
    connect(&poll_, &QTimer::timeout, this, [this] { want(cookies_); });
    poll_.start(pollInterval);
}

void WriteBackSchedule::want(Lane& lane) {
    lane.isWanted = true;
    if (!lane.isRunning && !lane.timer.isActive())
        lane.timer.start(std::max(lane.delay, Duration(lane.rest.remainingTime())));
}

Task<> WriteBackSchedule::run(Lane* lane) {
    lane->isRunning = true;
    lane->isWanted = false;
    QElapsedTimer taken;
    taken.start();
    std::optional<Error> failure;
    try {
        co_await logins_->writeBack(lane->depth);
    } catch (const Error& error) {
        failure = error;
    }
    lane->isRunning = false;
    if (!failure)
        lane->rest.setRemainingTime(std::min(restFactor * Duration(taken.elapsed()), longestRest));
    else // A connection that has dropped is usually back at once.
        lane->rest.setRemainingTime(failure->code() == ErrorCode::BrowserUnreachable ? pollInterval
                                                                                     : restAfterFailure);
    if (lane->isWanted || failure)
        want(*lane);
    if (failure)
        emit failed(*failure);
}

} // namespace baton::broker
