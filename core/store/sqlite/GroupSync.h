#pragma once

#include "core/async/Workers.h"

#include <QTimer>

#include <optional>

namespace baton::store::sqlite {

/// Syncs a file on a thread of its own, when someone waits for that. Callers that begin to wait during
/// one sync all share the next one.
class GroupSync {
public:
    explicit GroupSync(QString path);
    ~GroupSync();

    void noteWrite() { ++written_; }
    /// Resolves when every write noted so far is on the disk, which may be at once.
    Deferred<> synced();
    /// Syncs on the calling thread instead, and blocks until that is done.
    void syncNow() const;

private:
    struct Round {
        /// The number of writes that had been noted when the sync began.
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

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::store::sqlite
