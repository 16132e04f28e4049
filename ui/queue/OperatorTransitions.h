#pragma once

#include <algorithm>
#include <array>

/// The states of `OperatorState`, and every way that they change. The three enums are independent of each
/// other. An event with no row for the current state leaves that state as it is.
namespace baton::ui {

/// Whether the operator's keys go anywhere.
enum class KeyInput {
    Accepted,
    /// The page went away while the operator may have been typing. The rest of a password must go nowhere.
    Ignored,
    /// Keys are still ignored, and some typed text has been dropped, so the page is not as the operator
    /// thinks.
    TextLost,
};

/// What the operator has done to end a takeover. It tells an end that they expect from one that surprises
/// them.
enum class Ending {
    None,
    /// Lasts until the operator next takes a request.
    PuttingBack,
    SubmittingCode,
    Returning,
    /// The operator asked for the next request while the broker was still returning control.
    ReturningThenNext,
};

/// Whether the control bar asks "Cancel this takeover?".
enum class CancelQuestion { Hidden, Shown };

enum class OperatorEvent {
    Took,
    Released,
    SelectedAnother,
    NextWanted,
    Clicked,
    TypingInterrupted,
    TextDropped,
    PutBackSent,
    CodeSent,
    CodeAnswered,
    ReturnSent,
    ReturnAnswered,
    CancelWanted,
    CancelAnswered,
};

template <class State>
struct Transition {
    State from;
    OperatorEvent event;
    State to;
};

constexpr auto transitionsOf(KeyInput /*tag*/) {
    using enum KeyInput;
    using enum OperatorEvent;
    return std::to_array<Transition<KeyInput>>({
        {Accepted, TypingInterrupted, Ignored},
        {Ignored, TextDropped, TextLost},
        {Ignored, Clicked, Accepted},
        {Ignored, NextWanted, Accepted},
        {Ignored, Took, Accepted},
        {TextLost, Clicked, Accepted},
        {TextLost, NextWanted, Accepted},
        {TextLost, Took, Accepted},
    });
}

/// Only the broker's answer ends a return, so that a second one cannot start meanwhile.
constexpr auto transitionsOf(Ending /*tag*/) {
    using enum Ending;
    using enum OperatorEvent;
    return std::to_array<Transition<Ending>>({
        {None, PutBackSent, PuttingBack},
        {None, CodeSent, SubmittingCode},
        {None, ReturnSent, Returning},
        {PuttingBack, Took, None},
        {PuttingBack, CodeSent, SubmittingCode},
        {PuttingBack, ReturnSent, Returning},
        {SubmittingCode, CodeAnswered, None},
        {SubmittingCode, PutBackSent, PuttingBack},
        {SubmittingCode, ReturnSent, Returning},
        {Returning, NextWanted, ReturningThenNext},
        {Returning, ReturnAnswered, None},
        {ReturningThenNext, ReturnAnswered, None},
    });
}

constexpr auto transitionsOf(CancelQuestion /*tag*/) {
    using enum CancelQuestion;
    using enum OperatorEvent;
    return std::to_array<Transition<CancelQuestion>>({
        {Hidden, CancelWanted, Shown},
        {Shown, CancelAnswered, Hidden},
        {Shown, SelectedAnother, Hidden},
        {Shown, Released, Hidden},
    });
}

template <class State>
constexpr State after(State state, OperatorEvent event) {
    const auto table = transitionsOf(state);
    const auto row = std::ranges::find_if(
        table, [&](const Transition<State>& each) { return each.from == state && each.event == event; });
    return row == table.end() ? state : row->to;
}

constexpr bool isReturning(Ending ending) {
    return ending == Ending::Returning || ending == Ending::ReturningThenNext;
}

} // namespace baton::ui
