#pragma once

#include "core/async/Workers.h"
#include "core/fido/Attempt.h"

namespace baton::fido {

/// The security keys of this machine, one task at a time and off the caller's thread.
class Keys {
public:
    ~Keys() { cancel(); }

    Deferred<bool> anyPluggedIn();
    /// Rejects, with no key touched, a request that a browser would refuse.
    Deferred<Outcome> attempt(const Attempt& attempt);
    /// Stops the attempt under way, so that the keys stop blinking.
    void cancel() { std::exchange(stop_, {}).request_stop(); }

private:
    std::stop_source stop_;
    Workers worker_{1};
};

} // namespace baton::fido
