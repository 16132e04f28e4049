#pragma once

#include "core/errors/Error.h"
#include "core/types/Time.h"

#include <QCoroTask>
#include <QPointer>
#include <QTimer>

#include <coroutine>
#include <memory>
#include <variant>
#include <vector>

namespace baton {

template <class T = void>
using Task = QCoro::Task<T>;

/// Calls `act` once, unless the timer is deleted first. It goes with the thread's event loop at the latest.
QObject* startTimer(Duration delay, const std::function<void()>& act);

/// A result that a callback supplies later and coroutines await. Copies share it. The first outcome
/// wins, and resumes the waiting coroutines before `resolve` or `reject` returns.
template <class T = std::monostate>
class Deferred {
public:
    void resolve(T value = {}) const { settle(Outcome(std::in_place_index<1>, std::move(value))); }
    void reject(Error error) const { settle(Outcome(std::in_place_index<2>, std::move(error))); }

    const Deferred& rejectAfter(Duration delay, Error error) const {
        return after(delay, [self = *this, error] { self.reject(error); });
    }

    /// With `T`'s default value.
    const Deferred& resolveAfter(Duration delay) const {
        return after(delay, [self = *this] { self.resolve(); });
    }

    /// Awaits the outcome without looking at it, so it never throws.
    auto settled() const {
        struct Ignoring : Deferred {
            void await_resume() const noexcept {}
        };
        return Ignoring{*this};
    }

    bool await_ready() const noexcept { return state_->outcome.index() != 0; }
    void await_suspend(std::coroutine_handle<> waiter) const { state_->waiters.push_back(waiter); }
    T await_resume() const {
        if (state_->outcome.index() == 2)
            throw Error(std::get<2>(state_->outcome));
        return std::get<1>(state_->outcome);
    }

private:
    using Outcome = std::variant<std::monostate, T, Error>;
    struct State {
        Outcome outcome;
        std::vector<std::coroutine_handle<>> waiters;
        std::vector<QPointer<QObject>> timers;
    };

    const Deferred& after(Duration delay, const std::function<void()>& act) const {
        if (!await_ready())
            state_->timers.emplace_back(startTimer(delay, act));
        return *this;
    }

    void settle(Outcome outcome) const {
        if (await_ready())
            return;
        const auto state = state_; // A waiter may destroy this copy.
        state->outcome = std::move(outcome);
        // Each holds the outcome, which may be a large one.
        for (const auto& timer : std::exchange(state->timers, {}))
            if (timer)
                timer->deleteLater();
        for (const auto waiter : std::exchange(state->waiters, {}))
            waiter.resume();
    }

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

inline Deferred<> sleepFor(Duration delay) {
    return Deferred<>().resolveAfter(delay);
}

/// Lets a task run on with nobody waiting for it. A failure goes to `failed`, or else to the debug log.
Task<> detach(Task<> task, std::function<void(const Error&)> failed = {});

/// Ends when all the tasks have, however they did.
Task<> allSettled(std::vector<Task<>> tasks);

/// Ends when the task does, however it does, or when the time is up.
Deferred<> waitAtMost(Duration patience, Task<> task);

} // namespace baton
