#pragma once

#include "core/errors/Error.h"

#include <coroutine>
#include <exception>
#include <functional>
#include <list>
#include <memory>

namespace baton {

class TaskScope;

/// The bookkeeping of one coroutine. Its frame, its `Task` and whatever it waits for all share this, so any
/// of them may go first. Only core/async uses it.
class Coroutine : public std::enable_shared_from_this<Coroutine> {
public:
    using Ptr = std::shared_ptr<Coroutine>;
    using FailureHandler = std::function<void(const Error&)>;

    bool hasEnded() const { return stage_ == Stage::Ended; }
    bool isCancelled() const { return cancelled_; }

    // The compiler reaches these through the promise and the awaiters.
    void begin(std::coroutine_handle<> frame) { frame_ = frame; }
    void suspend();
    void fail(std::exception_ptr failure) { failure_ = std::move(failure); }
    std::coroutine_handle<> finish();
    void rethrowFailure();

    /// Does nothing if the coroutine has been cancelled.
    void resume();
    void setWaiter(Ptr waiter) { waiter_ = std::move(waiter); }
    void setFailureHandler(FailureHandler handler) { onFailure_ = std::move(handler); }
    /// Does nothing if the coroutine has ended or already has a scope.
    void join(const TaskScope& scope);
    /// The coroutine is never resumed again. Its waiter or failure handler gets `reason`, from the event
    /// loop.
    void cancel(const Error& reason);
    /// The second step of cancelling, which destroys the coroutine's local variables.
    void destroyIfSuspended();
    /// Its `Task` is gone. With no scope to keep it, the coroutine is cancelled.
    void release();

private:
    enum class Stage { Running, Suspended, Ended };

    bool canResume() const { return stage_ == Stage::Suspended && !cancelled_; }
    void leaveScope();
    void destroyFrame();
    void reportFailure();

    std::coroutine_handle<> frame_;
    Stage stage_ = Stage::Running;
    bool cancelled_ = false;
    bool released_ = false;
    std::exception_ptr failure_;
    Ptr waiter_;
    FailureHandler onFailure_;
    const TaskScope* scope_ = nullptr;
    std::list<Ptr>::iterator place_;
};

} // namespace baton
