#include "core/chromium/gateway/NewContexts.h"

#include "core/json/Json.h"

namespace baton::gateway {
namespace {

Task<NewContexts::Outcome> after(Deferred<> filled) {
    co_await filled;
    co_return NewContexts::Outcome();
}

} // namespace

void NewContexts::add(const QString& contextId) {
    if (fill_)
        untouched_ << contextId;
}

std::optional<Task<NewContexts::Outcome>>
NewContexts::intercept(const cdp::Session& session, const Command& command, const QString& contextId) {
    const bool uses = command.method == "Target.createTarget" || command.method == "Storage.getCookies";
    const bool settles = command.method == "Storage.setCookies" || command.method == "Storage.clearCookies" ||
                         command.method == "Target.disposeBrowserContext";
    if (!uses && !settles)
        return std::nullopt;
    if (filling_.contains(contextId))
        return after(filling_[contextId]);
    if (!untouched_.remove(contextId) || settles)
        return std::nullopt;
    return fill(session, command, contextId);
}

Task<NewContexts::Outcome> NewContexts::fill(cdp::Session session, Command command, QString contextId) {
    const Deferred<> filled = filling_[contextId];
    const QJsonObject params = command.envelope().readParams();
    const QString url = params[u"url"].toString();
    Outcome made;
    std::optional<Error> failure;
    try {
        // sessionStorage needs a tab, so a blank one is created first. A tab that starts at a site must wait
        // for the cookies instead.
        if (command.method == "Target.createTarget" && (url.isEmpty() || url == u"about:blank"))
            made = co_await session.call("Target.createTarget", params);
        const QString tabId = made ? made->value(u"targetId").toString() : QString();
        co_await fill_(contextId, tabId);
    } catch (const Error& error) {
        failure = error;
    }
    filling_.remove(contextId);
    if (!failure) {
        filled.resolve();
        co_return made;
    }
    // The next use tries again, instead of going on signed out.
    untouched_ << contextId;
    if (made)
        session.send("Target.closeTarget", *made);
    filled.reject(*failure);
    throw Error(*failure);
}

} // namespace baton::gateway
