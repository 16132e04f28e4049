#include "core/store/sqlite/GroupSync.h"

#include "core/platform/Files.h"

namespace baton::store {

GroupSync::GroupSync(QString path) : path_(std::move(path)) {
    starter_.setSingleShot(true);
    QObject::connect(&starter_, &QTimer::timeout, [this] { runRound(); });
}

GroupSync::~GroupSync() {
    worker_.close();
    if (next_)
        next_->reject({ErrorCode::Unavailable, "Baton is stopping."});
}

Deferred<> GroupSync::synced() {
    if (written_ == synced_) {
        const Deferred<> already;
        already.resolve();
        return already;
    }
    if (running_ && running_->covers == written_)
        return running_->done;
    if (!next_ && !running_)
        starter_.start(0);
    if (!next_)
        next_.emplace();
    return *next_;
}

Task<> GroupSync::runRound() {
    const Round round{written_, *std::exchange(next_, {})};
    running_ = round;
    const Deferred<> syncing = worker_.run([path = path_] {
        syncFile(path);
        return std::monostate();
    });
    std::optional<Error> failure;
    try {
        co_await syncing;
        synced_ = round.covers;
    } catch (const Error& error) {
        failure = error;
    }
    running_.reset();
    if (next_)
        starter_.start(0);
    if (failure)
        round.done.reject(*failure);
    else
        round.done.resolve();
}

} // namespace baton::store
