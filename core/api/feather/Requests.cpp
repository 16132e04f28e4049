#include "core/api/feather/Requests.h"

#include "core/json/Json.h"
#include "core/chromium/gateway/PauseRecord.h"

#include <QJsonDocument>

namespace baton::api::feather {
namespace {

constexpr Duration longestCall = 1h;

} // namespace

broker::Session& sessionOf(const Call& call) {
    broker::Session* session =
        call.broker.sessions().find(call.who, {call.who.name, call.request.params["session"]});
    if (!session)
        throw Error(ErrorCode::SessionNotFound, "There is no such session, or it has closed.",
                    "Start a browser again.");
    // Any call counts as use, and starts the idle time again.
    const Lease use = session->use();
    return *session;
}

std::vector<chromium::Tab*> tabsOf(const broker::Session& session) {
    auto tabs = session.browser() ? session.browser()->tabs() : std::vector<chromium::Tab*>();
    std::ranges::sort(tabs, {}, &chromium::Tab::number);
    return tabs;
}

chromium::Tab& tabOf(const Call& call, const Fields& body) {
    const broker::Session& session = sessionOf(call);
    const QString named =
        body.has("pageId") ? body.text("pageId", limits::name) : call.request.query["pageId"];
    chromium::Tab* tab = session.requireBrowser()->tab(named);
    if (const auto tabs = tabsOf(session); named.isEmpty() && !tabs.empty())
        tab = *std::ranges::min_element(tabs, {}, &chromium::Tab::isBlank);
    if (!tab)
        throw Error(ErrorCode::PageNotFound, "The session has no such page.");
    return *tab;
}

drive::Page pageOf(const Call& call, const Fields& body, Duration usual) {
    const Duration timeout = body.milliseconds("timeoutMs", longestCall).value_or(usual);
    return call.broker.pageFor(sessionOf(call), tabOf(call, body), timeout, call.request.caller);
}

Locator targetOf(const Fields& body) {
    if (!body.has("target"))
        throw body.invalid("target", "is required");
    return Locator::read(body.object("target"));
}

QJsonObject withoutPasswords(const broker::Session& session, const QJsonObject& data) {
    if (!session.browser())
        return data;
    return gateway::PauseRecord::of(*session.browser()).passwords().masked(data);
}

QString withPasswords(const broker::Session& session, const QString& url) {
    const gateway::PasswordMask& mask = gateway::PauseRecord::of(*session.requireBrowser()).passwords();
    return QJsonDocument::fromJson(mask.unmasked(json::compact({{"url", url}})))[u"url"].toString();
}

} // namespace baton::api::feather
