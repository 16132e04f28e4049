#pragma once

#include "core/async/Deferred.h"

#include <map>

namespace baton::fake {

/// The kinds of call that a fake browser answers.
enum class Call {
    Launch,
    Attach,
    /// A question about the browser's tabs or contexts.
    Survey,
    Navigate,
    /// A question to a page, such as whether it has loaded or a condition holds.
    Evaluate,
    Input,
    Screenshot,
    CheckUnsentText,
    EmptySecrets,
    TypeCode,
    ReadStorage,
    WriteStorage,
};

/// Decides when the fake browsers answer. As with a real browser, no answer comes from inside its call.
class Calls {
public:
    /// Resolves from the event loop, or at `release` if this kind of call is held.
    Deferred<> answer(Call call);

    /// Leaves later calls of this kind unanswered.
    void hold(Call call) { held_.try_emplace(call); }
    /// Whether a held call of this kind has arrived.
    bool isWaiting(Call call) const { return held_.contains(call) && !held_.at(call).empty(); }
    /// Answers every held call, and holds no more.
    void release();

private:
    std::map<Call, std::vector<Deferred<>>> held_;
};

} // namespace baton::fake
