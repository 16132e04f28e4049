#pragma once

#include "core/stream/Instant.h"
#include "core/types/Time.h"

#include <QtGlobal>

#include <deque>
#include <optional>

namespace baton::stream {

/// Learns the speed of the link to one console from the times of its acknowledgements, and says when to send
/// so that the link is busy and nothing queues in it.
class LinkMeter {
public:
    /// The time must be that of a message too small to take any time to send.
    void noteRoundTrip(Span time);
    void noteSent(qsizetype bytes, Instant now);
    /// Acknowledgements come in the order of the frames.
    void noteAcknowledged(Instant now);
    /// The frames in flight will not be acknowledged.
    void abandon() { inFlight_.clear(); }

    /// When the next frame may go. Nothing if it has to wait for an acknowledgement.
    std::optional<Instant> nextTurn(Instant now) const;
    /// The size of a frame that holds up the next one for no longer than an operator would notice.
    qsizetype budget() const;

private:
    struct Flight {
        qsizetype bytes;
        Instant sentAt;
        bool wasAlone;
    };

    Span timeFor(qsizetype bytes) const { return recentTime_ * bytes / recentBytes_; }
    Span roundTrip() const { return roundTrip_.value_or(0s); }

    std::deque<Flight> inFlight_;
    std::optional<Span> roundTrip_;
    /// When the link finished with the last frame that has been acknowledged.
    Instant doneAt_;
    /// Sums in which older frames count for less. They start from a guess of 8 Mbit/s that weighs little.
    double recentBytes_ = 4000;
    Span recentTime_ = 4ms;
};

} // namespace baton::stream
