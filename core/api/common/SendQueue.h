#pragma once

#include "core/async/Task.h"

#include <list>

namespace baton::api {

/// Keeps a connection's messages back, in their order, until the changes that they tell of are on the disk.
class SendQueue : public QObject {
public:
    /// `failed` hears that the disk has failed. What waited is dropped.
    explicit SendQueue(std::function<void(const Error&)> failed) : failed_(std::move(failed)) {}

    /// All that is posted from now on waits for this.
    void holdUntil(const Deferred<>& synced);
    /// Calls `send` at once if nothing holds it.
    void post(qsizetype bytes, std::function<void()> send);
    qsizetype heldBytes() const { return heldBytes_; }

private:
    struct Message {
        qsizetype bytes;
        std::function<void()> send;
    };
    struct Batch {
        Deferred<> synced;
        std::list<Message> messages;
    };

    Task<> drain();

    std::function<void(const Error&)> failed_;
    std::list<Batch> batches_;
    qsizetype heldBytes_ = 0;
};

} // namespace baton::api
