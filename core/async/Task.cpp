#include "core/async/Task.h"

namespace baton {
namespace {

Task<> resolveAtEnd(Task<> task, Deferred<> done) {
    co_await ignoringFailure(std::move(task));
    done.resolve();
}

} // namespace

void TaskScope::adopt(Coroutine& coroutine, Coroutine::FailureHandler failed) const {
    coroutine.join(*this);
    if (!failed)
        return;
    if (!presence_)
        presence_ = std::make_shared<bool>();
    coroutine.setFailureHandler([presence = std::weak_ptr(presence_), failed](const Error& error) {
        if (!presence.expired())
            failed(error);
    });
}

void TaskScope::cancelAll() {
    presence_.reset();
    // A local variable's destructor may start another coroutine here, so this repeats.
    while (!coroutines_.empty()) {
        // The newest first, so that a coroutine is destroyed before the one that awaits it.
        const std::vector<Coroutine::Ptr> all(coroutines_.rbegin(), coroutines_.rend());
        const Error reason = reason_();
        // All are cancelled before any is destroyed, so that one's cleanup cannot resume another.
        for (const Coroutine::Ptr& coroutine : all)
            coroutine->cancel(reason);
        for (const Coroutine::Ptr& coroutine : all)
            coroutine->destroyIfSuspended();
    }
}

Error TaskScope::usualReason() {
    return {ErrorCode::Cancelled, "The work was cancelled, because what it belonged to has closed."};
}

Task<> resultOf(Deferred<> deferred) {
    co_await deferred;
}

Task<> ignoringFailure(Task<> task) {
    try {
        co_await task;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): dropping it is this function's job.
    }
}

Task<> allSettled(std::vector<Task<>> tasks) {
    for (Task<>& task : tasks)
        co_await ignoringFailure(std::move(task));
}

Task<> waitAtMost(Duration patience, Task<> task) {
    const Deferred<> done;
    const Task<> waiting = resolveAtEnd(std::move(task), done);
    co_await done.resolveAfter(patience);
}

} // namespace baton
