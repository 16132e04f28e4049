#include "core/chromium/gateway/AgentCapture.h"

#include "core/types/Limits.h"

namespace baton::gateway {

std::optional<cdp::Answer> AgentCapture::follow(QByteArrayView method) {
    if (method == start_) {
        *this = AgentCapture(start_, stop_);
        running_ = true;
    } else if (method == stop_) {
        running_ = false;
        return std::exchange(stopped_, {});
    }
    return std::nullopt;
}

void AgentCapture::interrupt(const cdp::Session& session) {
    running_ = false;
    keeping_ = true;
    stopped_ = session.send(stop_);
}

bool AgentCapture::keeps(const cdp::Envelope& event) {
    // Data beyond the limit is sent early rather than lost. That is safe, because clients wait only for the
    // last event.
    const bool fits = event.method == "Tracing.dataCollected" && eventBytes_ < limits::heldBytes;
    if (!keeping_ || !(fits || event.method == "Tracing.tracingComplete"))
        return false;
    events_.append(event.toText());
    eventBytes_ += events_.last().size();
    return true;
}

QByteArrayList AgentCapture::takeEvents() {
    keeping_ = false;
    eventBytes_ = 0;
    return std::exchange(events_, {});
}

} // namespace baton::gateway
