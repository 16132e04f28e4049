#include "core/broker/CodeRelay.h"

#include "core/chromium/drive/Code.h"

namespace baton::broker {
namespace {

constexpr Duration findingTime = 2s;

} // namespace

Takeover CodeRelay::find(const QString& id) const {
    try {
        if (Takeover takeover = takeovers_.stored(id); takeover.request.challenge)
            return takeover;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NotFound)
            throw;
    }
    throw Error(ErrorCode::CodeNotFound, "There is no such challenge.");
}

Takeover CodeRelay::pending(const QString& id) const {
    Takeover takeover = find(id);
    const Status status = takeover.state.status;
    if (!isOpen(status) || takeovers_.isEnding(id))
        throw Error(ErrorCode::CodeNotPending, status == Status::Timeout ? "This request has timed out."
                                               : status == Status::Cancelled
                                                   ? "This request was called off."
                                                   : "This request has been answered.");
    return takeover;
}

Task<> CodeRelay::submit(QString id, QString code, std::optional<Holder> holder) {
    const Challenge challenge = *pending(id).request.challenge;
    takeovers_.checkAnswer(holder, id);
    if (typing_.contains(id))
        throw Error(ErrorCode::CodeNotPending, "Another code is being typed.");

    if (challenge.target) {
        const ContextTabs* tabs = takeovers_.pages(id)->tabs();
        if (!tabs || !tabs->home())
            throw Error(ErrorCode::BrowserUnreachable, "The broker is not attached to this browser.");
        const drive::Page page(
            *tabs->home(), [this, id](const page::Tab& /*tab*/) { pending(id); }, findingTime);
        typing_.insert(id);
        const Lease typing = makeLease(&takeovers_, [this, id] { typing_.remove(id); });
        co_await drive::typeCode(page, challenge, code);
    }
    co_await takeovers_.completeByAnswer(holder, id);
}

} // namespace baton::broker
