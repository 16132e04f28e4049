#include "core/api/native/SessionRoutes.h"

#include "core/api/common/LaunchFields.h"
#include "core/api/common/Requests.h"
#include "core/api/native/StateRoutes.h"
#include "core/api/native/Responses.h"
#include "core/json/Json.h"
#include "core/vault/StateImport.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

constexpr Duration longestIdleTime = 24h * 7;

QJsonObject describe(DebugPorts* ports, const Call& call, const SessionRecord& session) {
    QJsonObject answer = toJson(call, session);
    answer.insert("http_url", json::orNull(ports->admit(call, session)));
    return answer;
}

void checkOptions(const Fields& body) {
    const QStringList forStarting = launchFields() + QStringList("url");
    refuseOthers(body, QStringList{"cdp_url", "cdp_headers", "idle_timeout", "state"} + forStarting);
    for (const QString& name : forStarting)
        if (body.has("cdp_url") && body.has(name))
            throw body.invalid(name, "is for a browser that Baton starts, so it cannot go with \"cdp_url\"");
}

Task<Response> openSession(DebugPorts* ports, Call call) {
    // On another thread, since it may hold a state.
    const auto parsing =
        call.broker.loginCopies().workers().run(std::bind_front(vault::importBody, call.request.body));
    vault::BodyWithState read = co_await parsing;
    const Fields body(read.fields);
    checkOptions(body);
    broker::SessionOrder order{call.who, readSessionName(call.request),
                               body.seconds("idle_timeout", longestIdleTime)};
    const auto address = readAddress(body);
    const chromium::LaunchOptions options = readLaunchOptions(body);
    const QString url = body.text("url", limits::url);
    if (read.state)
        order.fill = call.broker.loginCopies().fillWith(std::move(*read.state));
    else if (body.has("state"))
        order.fill = co_await readStartState(call, body.raw("state"));
    broker::Sessions& sessions = call.broker.sessions();
    auto opening = address ? sessions.attach(order, *address) : sessions.start(order, options, url);
    const broker::Opened opened = co_await opening;
    QJsonObject answer = describe(ports, call, opened.session);
    if (opened.restored)
        answer.insert("restored", toJson(*opened.restored));
    co_return Response::json(answer, 201);
}

Task<Response> listSessions(DebugPorts* ports, Call call) {
    const QString agent = readSessionName(call.request).agent;
    QJsonArray sessions;
    for (const broker::Session* session : call.broker.sessions().list(call.who))
        if (session->record().agent == agent)
            sessions.append(describe(ports, call, session->record()));
    co_return Response::json(json::object("sessions", sessions));
}

Task<Response> getSession(DebugPorts* ports, Call call) {
    co_return Response::json(
        describe(ports, call, call.broker.sessions().record(call.who, readSessionName(call.request))));
}

Task<Response> closeSession(Call call) {
    broker::SessionName name = readSessionName(call.request);
    if (name.id.isEmpty())
        name.id = checkName("id", call.request.query["id"]);
    const SessionRecord session = call.broker.sessions().record(call.who, name);
    if (!session.closedAt)
        co_await call.broker.closeSession(call.who, session.key);
    co_return Response::json(json::object("success", true));
}

} // namespace

void addSessionRoutes(ApiRouter& router, DebugPorts& ports) {
    const QByteArray sessions = "/api/agents/{agent}/browser";
    router.add("POST", sessions, std::bind_front(openSession, &ports),
             ApiRouter::Body::needs(broker::Action::OpenSession, limits::state));
    router.add("GET", sessions, std::bind_front(listSessions, &ports));
    router.add("DELETE", sessions, closeSession);
    router.add("GET", sessionRoute, std::bind_front(getSession, &ports));
    router.add("DELETE", sessionRoute, closeSession);
}

} // namespace baton::api
