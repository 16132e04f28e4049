#include "tests/support/fake/Calls.h"

namespace baton::fake {

Deferred<> Calls::answer(Call call) {
    const Deferred<> answered;
    if (const auto held = held_.find(call); held != held_.end())
        held->second.push_back(answered);
    else
        callLater([answered] { answered.resolve(); });
    return answered;
}

void Calls::release() {
    for (const auto& [call, waiting] : std::exchange(held_, {}))
        for (const Deferred<>& answered : waiting)
            answered.resolve();
}

} // namespace baton::fake
