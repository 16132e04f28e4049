#include "core/broker/CodeRelay.h"

namespace baton::broker {
namespace {

constexpr Duration findingTime = 2s;

} // namespace

Task<Takeover> CodeRelay::find(QString id) const {
    try {
        Takeover takeover = co_await takeovers_.stored(id);
        if (takeover.request.challenge)
            co_return takeover;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NotFound)
            throw;
    }
    throw Error(ErrorCode::CodeNotFound, "There is no such challenge.");
}

Task<Takeover> CodeRelay::pending(QString id) const {
    Takeover takeover = co_await find(id);
    requirePending(id, takeover.state.status);
    co_return takeover;
}

Task<> CodeRelay::submit(QString id, QString code, std::optional<Holder> holder) {
    const Takeover asked = co_await pending(id);
    const Challenge challenge = *asked.request.challenge;
    co_await takeovers_.checkAnswer(holder, id);
    if (typing_.contains(id))
        throw Error(ErrorCode::CodeNotPending, "Another code is being typed.");
    typing_.insert(id);
    const Lease typing = makeLease(this, [this, id] { typing_.remove(id); });

    if (challenge.target) {
        const TakeoverPages* pages = takeovers_.pages(id);
        if (!pages || !pages->home())
            throw Error(ErrorCode::BrowserUnreachable, "The broker is not attached to this browser.");
        // The browser may keep the guard for a moment after this relay has gone.
        const page::TabGuard guard = [relay = QPointer(this), id](const page::Tab& /*tab*/) {
            if (!relay || !relay->takeovers_.queue().find(id) || relay->takeovers_.isEnding(id))
                throw Error(ErrorCode::CodeNotPending, "This request has been answered.");
        };
        const page::Browser::Ptr browser = pages->browser();
        std::optional<Error> failure;
        try {
            co_await browser->typeCode(pages->home(), challenge, code, guard, findingTime);
        } catch (const Error& error) {
            failure = error;
        }
        // The guard cannot wait for the store, which knows how the request ended.
        if (failure && failure->code() == ErrorCode::CodeNotPending)
            co_await pending(id);
        if (failure)
            throw Error(*failure);
    }
    co_await takeovers_.completeByAnswer(holder, id);
}

void CodeRelay::requirePending(const QString& id, Status status) const {
    if (status == Status::Timeout)
        throw Error(ErrorCode::CodeNotPending, "This request has timed out.");
    if (status == Status::Cancelled)
        throw Error(ErrorCode::CodeNotPending, "This request was called off.");
    if (!isOpen(status) || takeovers_.isEnding(id))
        throw Error(ErrorCode::CodeNotPending, "This request has been answered.");
}

} // namespace baton::broker
