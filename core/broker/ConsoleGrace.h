#pragma once

#include "core/broker/Takeovers.h"

namespace baton::broker {

/// Puts a takeover back in the queue when its console stays away.
class ConsoleGrace : public QObject {
public:
    ConsoleGrace(Takeovers& takeovers, Duration grace) : takeovers_(takeovers), grace_(grace) {}

    Duration grace() const { return grace_; }

    void arrive(const Holder& holder);
    /// Releases the holder's keys at once. `silentFor` is how much of the grace has already passed.
    void leave(const Holder& holder, Duration silentFor);

private:
    Task<> putBack(Holder holder);

    Takeovers& takeovers_;
    Duration grace_;
    /// By seat.
    std::map<std::string, LaterPtr<QTimer>> away_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
