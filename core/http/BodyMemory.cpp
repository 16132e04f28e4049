#include "core/http/BodyMemory.h"

#include "core/types/Limits.h"

namespace baton::http {
namespace {

/// The body, its text in UTF-16, an export, and a sealed copy.
constexpr qsizetype costOfByte = 5;
/// A list or an object in Qt's tree.
constexpr qsizetype costOfValue = 165;
constexpr qsizetype callersShare = limits::bodyMemory / 6 * 5;
static_assert(limits::state * costOfByte + limits::jsonValues * costOfValue < callersShare);

} // namespace

qsizetype BodyMemory::valuesIn(QByteArrayView bytes) {
    return std::ranges::count_if(bytes, [](char mark) { return mark == ',' || mark == '[' || mark == '{'; });
}

qsizetype BodyMemory::costOf(qsizetype bytes, qsizetype values) {
    return bytes * costOfByte + std::min({values, bytes / 2, limits::jsonValues}) * costOfValue;
}

BodyMemory::BodyMemory() {
    freed_.setSingleShot(true);
    connect(&freed_, &QTimer::timeout, this, &BodyMemory::admitWaiting);
}

Deferred<Lease> BodyMemory::reserve(const QString& caller, qsizetype cost, QObject* waiter) {
    const Deferred<Lease> room;
    if (fits(caller, cost))
        room.resolve(take(caller, cost));
    else
        waiting_.push_back({caller, cost, waiter, room});
    return room;
}

Lease BodyMemory::take(const QString& caller, qsizetype cost) {
    used_ += cost;
    usedBy_[caller] += cost;
    return makeLease(this, [this, caller, cost] {
        used_ -= cost;
        usedBy_[caller] -= cost;
        if (usedBy_[caller] == 0)
            usedBy_.remove(caller);
        if (!waiting_.empty())
            freed_.start(0);
    });
}

bool BodyMemory::fits(const QString& caller, qsizetype cost) const {
    return used_ + cost <= limits::bodyMemory && usedBy_.value(caller) + cost <= callersShare;
}

void BodyMemory::admitWaiting() {
    for (auto each = waiting_.begin(); each != waiting_.end();) {
        if (each->waiter && !fits(each->caller, each->cost)) {
            ++each;
            continue;
        }
        const Waiting next = std::move(*each);
        each = waiting_.erase(each);
        next.room.resolve(next.waiter ? take(next.caller, next.cost) : Lease());
    }
}

} // namespace baton::http
