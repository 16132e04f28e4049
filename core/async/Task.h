#pragma once

#include "core/async/Deferred.h"

#include <optional>
#include <type_traits>
#include <vector>

namespace baton {

/// The result of a coroutine, which starts running as soon as it is called. Await it once, or hand it to
/// `TaskScope::start`.
///
/// Every coroutine has one owner, and is cancelled when that goes:
///
/// - A member function belongs to the `TaskScope` of its object. So does a function whose first parameter
///   is a plain pointer to such an object. That object is thus alive after every `co_await`.
/// - Any other coroutine belongs to its `Task`, and so to the coroutine that awaits it or the scope that
///   started it.
///
/// Cancelling destroys the coroutine where it waits. Its local variables are destroyed, and none of its
/// `catch` blocks runs. Whoever awaits it gets the scope's error.
template <class T = void>
class [[nodiscard]] Task {
public:
    struct State : Coroutine {
        std::optional<std::conditional_t<std::is_void_v<T>, std::monostate, T>> value;
    };

    explicit Task(std::shared_ptr<State> state) : state_(std::move(state)) {}
    Task(Task&& other) noexcept = default;
    Task& operator=(Task&& other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~Task() { // NOLINT(bugprone-exception-escape): `release` only logs.
        if (state_)
            state_->release();
    }

    bool isSettled() const { return state_->hasEnded() || state_->isCancelled(); }
    /// The value, or else it throws the failure. Call it only once, when the task `isSettled`.
    T result() const {
        state_->rethrowFailure();
        if constexpr (!std::is_void_v<T>)
            return std::move(*state_->value);
    }
    void setWaiter(Coroutine::Ptr waiter) const { state_->setWaiter(std::move(waiter)); }

private:
    friend TaskScope;

    std::shared_ptr<State> state_;
};

/// Owns the coroutines of one object, and cancels them when it is destroyed. Declare it as the object's last
/// member, so that it is destroyed before anything that the coroutines use:
///
///     friend TaskScope;
///     TaskScope tasks_;
class TaskScope {
public:
    TaskScope() = default;
    /// `reason` makes the error for those who await a coroutine of this scope when it is cancelled.
    explicit TaskScope(Error (*reason)()) : reason_(reason) {}
    TaskScope(const TaskScope&) = delete;
    TaskScope& operator=(const TaskScope&) = delete;
    ~TaskScope() { cancelAll(); } // NOLINT(bugprone-exception-escape): only memory can run out.

    /// Lets a task run with nobody awaiting it. Its failure goes to `failed`, or else to the log. `failed`
    /// also hears if another scope cancels the task, and is not called once this scope is gone.
    template <class T>
    void start(Task<T> task, Coroutine::FailureHandler failed = {}) const {
        adopt(*task.state_, std::move(failed));
    }
    void cancelAll();

    /// Has the code `Cancelled`.
    static Error usualReason();

    template <class Owner>
    static constexpr bool isIn = requires(Owner& owner) { owner.tasks_; };
    template <class Owner>
    static const TaskScope& of(const Owner& owner) {
        return owner.tasks_;
    }

private:
    friend Coroutine;

    void adopt(Coroutine& coroutine, Coroutine::FailureHandler failed) const;

    Error (*reason_)() = usualReason;
    mutable std::list<Coroutine::Ptr> coroutines_;
    /// Lets a failure handler see whether this scope still exists.
    mutable std::shared_ptr<bool> presence_;
};

/// Makes a task of a `Deferred`, for `TaskScope::start`.
Task<> resultOf(Deferred<> deferred);
/// Awaits a task and drops its failure, for work that is expected to fail at times.
Task<> ignoringFailure(Task<> task);
/// Ends when all the tasks have ended. Their failures are dropped.
Task<> allSettled(std::vector<Task<>> tasks);
/// Ends when the task ends or the time is up, and never fails. If the time runs out, a task that belongs to
/// a scope goes on, and any other is cancelled.
Task<> waitAtMost(Duration patience, Task<> task);

namespace coroutines {

template <class Awaited>
struct Awaiter {
    Coroutine& self;
    Awaited awaited;

    bool await_ready() const { return !self.isCancelled() && awaited.isSettled(); }
    void await_suspend(std::coroutine_handle<> /*frame*/) const {
        awaited.setWaiter(self.shared_from_this());
        self.suspend();
    }
    auto await_resume() const { return awaited.result(); }
};

struct FinalAwaiter {
    Coroutine& self;

    static bool await_ready() noexcept { return false; }
    // NOLINTNEXTLINE(bugprone-exception-escape): `finish` only logs.
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> /*frame*/) const noexcept {
        return self.finish();
    }
    static void await_resume() noexcept {}
};

template <class T>
struct PromiseBase {
    std::shared_ptr<typename Task<T>::State> state = std::make_shared<typename Task<T>::State>();

    static std::suspend_never initial_suspend() noexcept { return {}; }
    FinalAwaiter final_suspend() const noexcept { return {*state}; }
    void unhandled_exception() const { state->fail(std::current_exception()); }

    template <class U>
    Awaiter<const Task<U>&> await_transform(const Task<U>& task) const {
        return {*state, task};
    }
    /// It copies a `Deferred`, since the variable that holds one may change during the wait.
    template <class Copyable>
    Awaiter<Copyable> await_transform(const Copyable& deferred) const {
        return {*state, deferred};
    }
};

template <class T>
struct Returning : PromiseBase<T> {
    void return_value(T value) const { this->state->value.emplace(std::move(value)); }
};

template <>
struct Returning<void> : PromiseBase<void> {
    static void return_void() {}
};

/// `Owner` is the class whose scope gets the coroutine, or else `void`.
template <class T, class Owner>
struct Promise : Returning<T> {
    Promise()
        requires std::is_void_v<Owner>
    = default;

    template <class First, class... Rest>
        requires(!std::is_void_v<Owner>)
    explicit Promise(const First& owner, const Rest&... /*others*/) {
        if constexpr (!std::is_pointer_v<First>)
            this->state->join(TaskScope::of(owner));
        else if (owner)
            this->state->join(TaskScope::of(*owner));
    }

    Task<T> get_return_object() {
        this->state->begin(std::coroutine_handle<Promise>::from_promise(*this));
        return Task<T>(this->state);
    }
};

template <class... Parameters>
struct OwnerOf {
    using type = void;
};

template <class Class, class... Rest>
struct OwnerOf<Class&, Rest...> {
    static_assert(
        TaskScope::isIn<Class> || !std::is_base_of_v<QObject, Class>,
        "A QObject with coroutines needs `friend TaskScope; TaskScope tasks_;` as its last member.");
    using type = std::conditional_t<TaskScope::isIn<Class>, Class, void>;
};

template <class Class, class... Rest>
struct OwnerOf<Class*, Rest...> {
    using type = std::conditional_t<TaskScope::isIn<Class>, Class, void>;
};

} // namespace coroutines
} // namespace baton

template <class T, class... Parameters>
struct std::coroutine_traits<baton::Task<T>, Parameters...> {
    using promise_type =
        baton::coroutines::Promise<T, typename baton::coroutines::OwnerOf<Parameters...>::type>;
};
