#pragma once

#include "core/async/Coroutine.h"
#include "core/types/Time.h"

#include <QObject>
#include <QPointer>

#include <utility>
#include <variant>
#include <vector>

namespace baton {

/// Calls `act` once, unless the returned timer is deleted first. The thread's event loop owns the timer.
QObject* startTimer(Duration delay, const std::function<void()>& act);
/// Calls `act` from this thread's event loop, if that runs again.
void callLater(std::function<void()> act);

/// A result that a callback supplies later, and that any number of coroutines can await. Copies share the
/// result. The first `resolve` or `reject` wins, and resumes the waiting coroutines before it returns.
template <class T = std::monostate>
class Deferred {
public:
    /// Awaiting this waits like the `Deferred` itself, but gives nothing and never throws.
    struct Settled;

    void resolve(T value = {}) const { settle(Outcome(std::in_place_index<1>, std::move(value))); }
    void reject(Error error) const { settle(Outcome(std::in_place_index<2>, std::move(error))); }

    const Deferred& rejectAfter(Duration delay, Error error) const {
        return after(delay, [self = *this, error] { self.reject(error); });
    }
    /// Resolves with `T`'s default value.
    const Deferred& resolveAfter(Duration delay) const {
        return after(delay, [self = *this] { self.resolve(); });
    }

    bool isSettled() const { return state_->outcome.index() != 0; }
    Settled settled() const { return {*this}; }
    /// The value, or else it throws the error. Call it only once `isSettled`.
    T result() const {
        if (state_->outcome.index() == 2)
            throw Error(std::get<2>(state_->outcome));
        return std::get<1>(state_->outcome);
    }
    void setWaiter(Coroutine::Ptr waiter) const { state_->waiters.push_back(std::move(waiter)); }

private:
    using Outcome = std::variant<std::monostate, T, Error>;

    struct State {
        Outcome outcome;
        std::vector<Coroutine::Ptr> waiters;
        std::vector<QPointer<QObject>> timers;
    };

    const Deferred& after(Duration delay, const std::function<void()>& act) const {
        if (!isSettled())
            state_->timers.emplace_back(startTimer(delay, act));
        return *this;
    }

    void settle(Outcome outcome) const {
        if (isSettled())
            return;
        const auto state = state_; // A waiter may destroy this copy.
        state->outcome = std::move(outcome);
        // Each timer keeps the outcome alive, and that may be large.
        for (const auto& timer : std::exchange(state->timers, {}))
            if (timer)
                timer->deleteLater();
        for (const Coroutine::Ptr& waiter : std::exchange(state->waiters, {}))
            waiter->resume();
    }

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

template <class T>
struct Deferred<T>::Settled {
    Deferred deferred;

    bool isSettled() const { return deferred.isSettled(); }
    void result() const {}
    void setWaiter(Coroutine::Ptr waiter) const { deferred.setWaiter(std::move(waiter)); }
};

/// A `Deferred` that has its value already.
template <class T = std::monostate>
Deferred<T> resolved(T value = {}) {
    const Deferred<T> outcome;
    outcome.resolve(std::move(value));
    return outcome;
}

inline Deferred<> sleepFor(Duration delay) {
    return Deferred<>().resolveAfter(delay);
}

} // namespace baton
