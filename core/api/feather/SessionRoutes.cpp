#include "core/api/feather/Envelope.h"
#include "core/api/feather/Reading.h"
#include "core/api/feather/Routes.h"
#include "core/api/takeover/Reading.h"
#include "core/base/Json.h"
#include "core/broker/Permissions.h"

#include <QJsonArray>

namespace baton::api::feather {
namespace {

using http::Response;

const QStringList& modes() {
    static const QStringList all{"chromium-new-headless", "chromium-headless-shell", "chromium-headed-cdp"};
    return all;
}

QJsonObject describe(const broker::Session& session) {
    QJsonArray pages;
    for (const browser::Tab* tab : tabsOf(session))
        pages.append(json::object("pageId", tab->id(), "url", tab->url(), "title", tab->title(), "loadState",
                                  tab->state().loading ? "loading" : "complete"));
    const bool hasWindow = session.browser() && session.browser()->hasWindow();
    const broker::Profile& profile = session.profile();
    return json::object("sessionId", session.record().id, "state", "running", "workspaceId",
                        json::orNull(profile.name), "profileKind",
                        profile.isPersistent ? "persistent" : "disposable", "browserMode",
                        profile.mode.isEmpty() ? modes().at(hasWindow ? 2 : 0) : profile.mode, "startedAt",
                        json::iso(session.record().createdAt), "pages", pages);
}

broker::Profile readProfile(const Fields& body) {
    const auto kind = body.object("profile").oneOf("kind", {"disposable", "persistent"});
    if (!kind)
        throw body.invalid("profile.kind", "is required");
    const QString name = body.text("workspaceId", limits::name);
    if (kind == 1 && name.isEmpty())
        throw body.invalid("workspaceId", "is required for a persistent profile, as the saved login's name");
    return {kind == 1 ? vault::checkedName(name, "workspaceId") : name, kind == 1,
            modes().at(body.oneOf("browserMode", modes()).value_or(0))};
}

Task<Response> launch(Call call) {
    const Fields body = readBody(call.request);
    // Going round a proxy in silence would give away the agent's address.
    if (body.has("proxy"))
        throw body.invalid("proxy", "is not supported. Attach a browser that has one, with \"cdp_url\"");
    broker::SessionOrder order{
        .who = call.who,
        .name = broker::SessionName{checkName("agent", call.request.query.value("agent", call.who.name))},
        .profile = readProfile(body)};
    browser::LaunchOptions options = readLaunchOptions(body);
    options.headless = order.profile.mode != modes().last();

    if (const QString name = order.profile.name; order.profile.isPersistent) {
        require(call.who, broker::Action::WriteLogin, broker::Resource::login(name));
        if (call.broker.logins().contains(name))
            order.state = (co_await call.broker.logins().use(call.who, name)).state;
    }
    const broker::Opened opened = co_await call.broker.sessions().start(order, options, QString());
    co_return success(describe(call.broker.sessions().get(call.who, opened.session.key)));
}

Task<Response> list(Call call) {
    QJsonArray sessions;
    for (const broker::Session* session : call.broker.sessions().list(call.who))
        sessions.append(describe(*session));
    co_return success(sessions);
}

Task<Response> get(Call call) {
    co_return success(describe(sessionOf(call)));
}

Task<Response> close(Call call) {
    const SessionRecord record = sessionOf(call).record();
    const QString saveError = co_await call.broker.closeSession(call.who, record.key);
    QJsonObject data = json::object("sessionId", record.id, "state", "closed");
    if (!saveError.isEmpty())
        data.insert("saveError", saveError);
    co_return success(data);
}

} // namespace

void addSessionRoutes(Gate& gate) {
    gate.add("POST", "/v1/sessions", launch);
    gate.add("GET", "/v1/sessions", list);
    gate.add("GET", sessionPath, get);
    gate.add("DELETE", sessionPath, close);
}

} // namespace baton::api::feather
