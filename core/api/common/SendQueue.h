#pragma once

#include "core/async/Task.h"

#include <list>

namespace baton::api {

/// Holds back a connection's messages, in order, until the changes that they report are on the disk.
class SendQueue : public QObject {
public:
    /// `failed` is called if the disk fails. The messages that were waiting are dropped.
    explicit SendQueue(std::function<void(const Error&)> failed) : failed_(std::move(failed)) {}

    /// Every message that is posted from now on waits for `synced`.
    void holdUntil(const Deferred<>& synced);
    /// Calls `send` at once if nothing is being waited for.
    void post(qsizetype bytes, std::function<void()> send);
    qsizetype heldBytes() const { return heldBytes_; }

private:
    struct Held {
        qsizetype bytes;
        std::function<void()> send;
    };
    struct Batch {
        Deferred<> synced;
        std::list<Held> messages;
    };

    Task<> drain();

    std::function<void(const Error&)> failed_;
    std::list<Batch> batches_;
    qsizetype heldBytes_ = 0;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::api
