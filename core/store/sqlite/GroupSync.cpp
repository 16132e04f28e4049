#include "core/store/sqlite/GroupSync.h"

#include "core/platform/Files.h"

namespace baton::store::sqlite {

GroupSync::GroupSync(QString path) : path_(std::move(path)) {
    starter_.setSingleShot(true);
    QObject::connect(&starter_, &QTimer::timeout, [this] { tasks_.start(runRound()); });
}

GroupSync::~GroupSync() {
    worker_.close();
    if (next_)
        next_->reject({ErrorCode::Unavailable, "Baton is stopping."});
}

Deferred<> GroupSync::synced() {
    if (written_ == synced_)
        return resolved();
    if (running_ && running_->covers == written_)
        return running_->done;
    if (!next_ && !running_)
        starter_.start(0);
    if (!next_)
        next_.emplace();
    return *next_;
}

void GroupSync::syncNow() const {
    syncFile(path_);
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

} // namespace baton::store::sqlite
