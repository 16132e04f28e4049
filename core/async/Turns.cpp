#include "core/async/Turns.h"

namespace baton {

Deferred<Lease> Turns::take(const QString& key) {
    const auto [line, isFree] = waiting_.try_emplace(key);
    return isFree ? resolved(leaseFor(key)) : line->second.emplace_back();
}

Lease Turns::leaseFor(const QString& key) {
    return makeLease(this, [this, key] {
        if (waiting_.at(key).empty())
            waiting_.erase(key);
        else
            QMetaObject::invokeMethod(this, [this, key] { passOn(key); }, Qt::QueuedConnection);
    });
}

void Turns::passOn(const QString& key) {
    std::list<Deferred<Lease>>& line = waiting_.at(key);
    const Deferred<Lease> next = line.front();
    line.pop_front();
    // If that coroutine has been cancelled, the lease ends with `next`.
    next.resolve(leaseFor(key));
}

} // namespace baton
