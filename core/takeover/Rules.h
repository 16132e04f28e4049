#pragma once

#include "core/takeover/Progress.h"

#include <variant>

namespace baton {

enum class Refusal {
    /// It has ended, or its deadline has passed.
    Ended,
    HeldByAnother,
    /// Only the holder may do this, and nobody holds it.
    NotHeld,
    NotDue,
};

/// The state that follows, or why the present one stays.
using Verdict = std::variant<Progress, Refusal>;

/// The life of a takeover, with no I/O:
///
///     pending <-> active        take, put back
///     pending or active -> completed, timeout or cancelled
///
/// There is at most one holder and exactly one end, and nothing follows an end.
class Rules {
public:
    /// A person at work always has this long.
    static constexpr Duration workingTime = 60s;
    /// Input adds this much on top, so that typing costs one write in a while and not one per key.
    static constexpr Duration inputSlack = 2s;

    explicit Rules(Clock clock) : clock_(std::move(clock)) {}

    TimePoint now() const { return clock_(); }

    Progress ask(Duration timeout, Duration longest) const;
    /// A takeover that a person starts, and holds from its first moment.
    Progress takeOver(const Holder& holder, Duration timeout, Duration longest) const;

    Verdict take(Progress state, const Holder& holder) const;
    Verdict putBack(Progress state, const Holder& holder) const;
    /// Whoever holds it.
    Verdict recall(Progress state) const;
    Verdict noteInput(Progress state, const Holder& holder) const;
    Verdict extend(Progress state, const Holder& holder, Duration extra) const;

    /// Returning control needs the holder. Cancelling is open to anyone while nobody holds it.
    Verdict completeByPerson(Progress state, const Holder& holder) const;
    Verdict cancelByPerson(Progress state, const Holder& holder) const;
    /// A person at the browser's own window needs no console.
    Verdict completeByBanner(Progress state) const;
    /// A challenge needs no taking. With no holder, the answer has come by its link.
    Verdict completeByAnswer(Progress state, const std::optional<Holder>& holder) const;
    Verdict completeBySignal(Progress state) const;
    Verdict completeByApi(Progress state) const;
    Verdict cancelByApi(Progress state) const;
    Verdict loseBrowser(Progress state) const;
    Verdict expire(Progress state) const;

    /// What a stored takeover becomes when the broker starts again.
    Progress recover(Progress state) const;

private:
    bool isOver(const Progress& state) const;
    std::optional<Refusal> bars(const Progress& state, const Holder& holder) const;
    std::optional<Refusal> barsUnlessHolder(const Progress& state, const Holder& holder) const;
    Verdict end(Progress state, Status status, ResumedBy by) const;

    Clock clock_;
};

} // namespace baton
