#include "core/stream/LinkMeter.h"

#include <algorithm>

namespace baton::stream {
namespace {

constexpr Span frameTime = 50ms;
constexpr Span ackTolerance = 100ms;
constexpr std::size_t mostInFlight = 12;
/// The time of a smaller frame tells of the round trip, and hardly of the speed.
constexpr qsizetype smallFrame = 4000;
constexpr double decay = 0.7;
constexpr double largestBudget = 1e9;

} // namespace

void LinkMeter::noteRoundTrip(Span time) {
    // It rises slowly, because a slow answer is more often a busy moment than a longer way.
    roundTrip_ = std::min(time, (7 * roundTrip_.value_or(time) + time) / 8);
}

void LinkMeter::noteSent(qsizetype bytes, Instant now) {
    inFlight_.push_back({bytes, now, inFlight_.empty()});
}

void LinkMeter::noteAcknowledged(Instant now) {
    if (inFlight_.empty())
        return;
    const Flight flight = inFlight_.front();
    inFlight_.pop_front();
    if ((flight.wasAlone && flight.bytes < smallFrame) || now - flight.sentAt < roundTrip())
        noteRoundTrip(now - flight.sentAt);

    const Instant startedAt = std::max(flight.sentAt, doneAt_);
    doneAt_ = now - roundTrip();
    if (flight.bytes < smallFrame)
        return;
    recentBytes_ = decay * recentBytes_ + flight.bytes;
    recentTime_ = decay * recentTime_ + std::max<Span>(doneAt_ - startedAt, 100us);
}

std::optional<Instant> LinkMeter::nextTurn(Instant now) const {
    if (inFlight_.empty())
        return now;
    const auto finish = [this](Instant free, const Flight& flight) {
        return std::max(free, flight.sentAt) + timeFor(flight.bytes);
    };
    if (inFlight_.size() >= mostInFlight ||
        now > finish(doneAt_, inFlight_.front()) + roundTrip() + ackTolerance)
        return std::nullopt;
    Instant free = doneAt_;
    for (const Flight& flight : inFlight_)
        free = finish(free, flight);
    return free;
}

qsizetype LinkMeter::budget() const {
    return static_cast<qsizetype>(
        std::clamp<double>(recentBytes_ * (frameTime / recentTime_), 2 * smallFrame, largestBudget));
}

} // namespace baton::stream
