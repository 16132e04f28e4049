#pragma once

#include "core/chromium/cdp/Connection.h"

namespace baton::gateway {

/// A trace or a screen recording that an agent has the browser make. Neither can be redacted, so a pause
/// stops it. The agent gets the result when it asks for the stop itself.
class AgentCapture {
public:
    /// The commands that start and stop it.
    AgentCapture(const char* start, const char* stop) : start_(start), stop_(stop) {}

    /// Takes each command on its way to the browser. If the command stops a capture that `interrupt` has
    /// already stopped, this returns the answer to that earlier stop.
    std::optional<cdp::Answer> follow(QByteArrayView method);
    bool isRunning() const { return running_; }
    void interrupt(const cdp::Session& session);
    /// True if the event is part of an interrupted trace, and has been kept for `takeEvents`.
    bool keeps(const cdp::Envelope& event);
    /// Later events are no longer kept.
    QByteArrayList takeEvents();

private:
    const char* start_;
    const char* stop_;
    bool running_ = false;
    bool keeping_ = false;
    std::optional<cdp::Answer> stopped_;
    QByteArrayList events_;
    qsizetype eventBytes_ = 0;
};

} // namespace baton::gateway
