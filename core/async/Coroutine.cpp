#include "core/async/Coroutine.h"

#include "core/async/Deferred.h"
#include "core/async/Task.h"
#include "core/platform/Log.h"

#include <utility>

namespace baton {
namespace {

Error errorOf(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Error& error) {
        return error;
    } catch (const std::exception& other) {
        return {ErrorCode::Internal, Message::verbatim(QString::fromUtf8(other.what()))};
    }
}

} // namespace

void Coroutine::suspend() {
    stage_ = Stage::Suspended;
    if (cancelled_)
        destroyFrame();
}

void Coroutine::resume() {
    if (!canResume())
        return;
    stage_ = Stage::Running;
    frame_.resume();
}

std::coroutine_handle<> Coroutine::finish() {
    const Ptr self = shared_from_this();
    stage_ = Stage::Ended;
    leaveScope();
    if (released_ || cancelled_) {
        destroyFrame();
        reportFailure();
        return std::noop_coroutine();
    }
    const Ptr waiter = std::exchange(waiter_, nullptr);
    if (!waiter || !waiter->canResume())
        return std::noop_coroutine();
    waiter->stage_ = Stage::Running;
    return waiter->frame_;
}

void Coroutine::rethrowFailure() {
    if (failure_)
        std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Coroutine::join(const TaskScope& scope) {
    if (scope_ || cancelled_ || hasEnded())
        return;
    scope_ = &scope;
    place_ = scope.coroutines_.insert(scope.coroutines_.end(), shared_from_this());
}

void Coroutine::cancel(const Error& reason) {
    if (cancelled_ || hasEnded())
        return;
    const Ptr self = shared_from_this();
    cancelled_ = true;
    failure_ = std::make_exception_ptr(reason);
    leaveScope();
    // Not at once, because the waiter would find the scope's owner half destroyed.
    if (const Ptr waiter = std::exchange(waiter_, nullptr))
        callLater([waiter] { waiter->resume(); });
    if (released_)
        reportFailure();
}

void Coroutine::destroyIfSuspended() {
    // A running coroutine cannot be destroyed. It stops at its next `co_await`.
    if (stage_ == Stage::Suspended)
        destroyFrame();
}

void Coroutine::release() {
    released_ = true;
    waiter_ = nullptr;
    if (hasEnded()) {
        destroyFrame();
        reportFailure();
    } else if (!scope_) {
        cancel(TaskScope::usualReason());
        destroyIfSuspended();
    }
}

void Coroutine::leaveScope() {
    if (const TaskScope* scope = std::exchange(scope_, nullptr))
        scope->coroutines_.erase(place_);
}

void Coroutine::destroyFrame() {
    const Ptr self = shared_from_this();
    stage_ = Stage::Ended;
    if (const auto frame = std::exchange(frame_, nullptr))
        frame.destroy();
}

void Coroutine::reportFailure() {
    const FailureHandler handler = std::exchange(onFailure_, nullptr);
    if (!failure_ || (cancelled_ && !handler))
        return;
    const Error error = errorOf(std::exchange(failure_, nullptr));
    if (cancelled_)
        callLater([handler, error] { handler(error); });
    else if (handler)
        handler(error);
    else if (error.code() == ErrorCode::Cancelled)
        log::debug(error.message());
    else
        log::warning("A background task failed: " + error.message());
}

} // namespace baton
