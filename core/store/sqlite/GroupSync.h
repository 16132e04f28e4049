#pragma once

#include "core/async/Workers.h"

#include <optional>

namespace baton::store {

/// Syncs a file on a thread of its own, when someone waits for that. All who start to wait during one sync
/// share the next.
class GroupSync {
public:
    explicit GroupSync(QString path);
    ~GroupSync();

    void noteWrite() { ++written_; }
    /// Resolves when every write noted so far is on the disk, which may be at once.
    Deferred<> synced();

private:
    struct Round {
        qint64 covers = 0;
        Deferred<> done;
    };

    Task<> runRound();

    QString path_;
    qint64 written_ = 0;
    qint64 synced_ = 0;
    std::optional<Round> running_;
    std::optional<Deferred<>> next_;
    /// A round starts from the event loop, so never in the middle of a transaction.
    QTimer starter_;
    Workers worker_{1};
};

} // namespace baton::store
