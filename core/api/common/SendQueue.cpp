#include "core/api/common/SendQueue.h"

namespace baton::api {

void SendQueue::holdUntil(const Deferred<>& synced) {
    batches_.push_back({synced, {}});
    if (batches_.size() == 1)
        tasks_.start(drain());
}

void SendQueue::post(qsizetype bytes, std::function<void()> send) {
    if (batches_.empty())
        return send();
    heldBytes_ += bytes;
    batches_.back().messages.push_back({bytes, std::move(send)});
}

Task<> SendQueue::drain() {
    try {
        for (; !batches_.empty(); batches_.pop_front()) {
            const Deferred<> synced = batches_.front().synced;
            co_await synced;
            for (auto& messages = batches_.front().messages; !messages.empty(); messages.pop_front()) {
                heldBytes_ -= messages.front().bytes;
                messages.front().send();
            }
        }
    } catch (const Error& error) {
        batches_.clear();
        heldBytes_ = 0;
        failed_(error);
    }
}

} // namespace baton::api
