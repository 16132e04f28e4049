#include "core/api/native/SessionRoutes.h"

#include "core/api/common/LaunchFields.h"
#include "core/api/common/Requests.h"
#include "core/api/native/Responses.h"
#include "core/api/native/StateSource.h"
#include "core/json/Json.h"
#include "core/vault/StateImport.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

constexpr Duration longestIdleTime = 24h * 7;

QJsonObject describe(const HttpUrlOf& httpUrlOf, const Call& call, const SessionRecord& session) {
    QJsonObject answer = toJson(call, session);
    answer.insert("http_url", json::orNull(httpUrlOf(call, session)));
    return answer;
}

void checkOptions(const Fields& body) {
    const QStringList forStarting = launchFields() + QStringList("url");
    refuseOthers(body, QStringList{"cdp_url", "cdp_headers", "idle_timeout", "state"} + forStarting);
    for (const QString& name : forStarting)
        if (body.has("cdp_url") && body.has(name))
            throw body.invalid(name, "is for a browser that Baton starts, so it cannot go with \"cdp_url\"");
}

Task<Response> openSession(HttpUrlOf httpUrlOf, Call call) {
    // The body may hold a large state.
    vault::BodyWithState read =
        co_await call.workers.run(std::bind_front(vault::importBody, call.request.body));
    const Fields body(read.fields);
    checkOptions(body);
    broker::SessionOrder order{call.who, readSessionName(call.request),
                               body.seconds("idle_timeout", longestIdleTime)};
    const auto address = readAddress(body);
    const page::LaunchOptions options = readLaunchOptions(body);
    const QString url = body.text("url", limits::url);
    if (read.state) {
        order.fill = call.broker.loginCopies().fillWith(std::move(*read.state));
    } else if (body.has("state")) {
        broker::StateSource source = co_await readStateSource(call, body.raw("state"));
        order.fill = co_await broker::fillFrom(&call.broker, call.who, std::move(source));
    }
    broker::Sessions& sessions = call.broker.sessions();
    auto opening = address ? sessions.attach(order, *address) : sessions.start(order, options, url);
    const broker::Opened opened = co_await opening;
    QJsonObject answer = describe(httpUrlOf, call, opened.session);
    if (opened.restored)
        answer.insert("restored", toJson(*opened.restored));
    co_return Response::json(answer, 201);
}

Task<Response> listSessions(HttpUrlOf httpUrlOf, Call call) {
    const QString agent = readSessionName(call.request).agent;
    QJsonArray sessions;
    for (const broker::Session* session : call.broker.sessions().list(call.who))
        if (session->record().agent == agent)
            sessions.append(describe(httpUrlOf, call, session->record()));
    co_return Response::json(json::object("sessions", sessions));
}

Task<Response> getSession(HttpUrlOf httpUrlOf, Call call) {
    const SessionRecord session =
        co_await call.broker.sessions().record(call.who, readSessionName(call.request));
    co_return Response::json(describe(httpUrlOf, call, session));
}

Task<Response> closeSession(Call call) {
    broker::SessionName name = readSessionName(call.request);
    if (name.id.isEmpty())
        name.id = checkName("id", call.request.query["id"]);
    const SessionRecord session = co_await call.broker.sessions().record(call.who, name);
    if (!session.closedAt)
        co_await call.broker.closeSession(call.who, session.key);
    co_return successResponse();
}

} // namespace

void addSessionRoutes(ApiRouter& router, const HttpUrlOf& httpUrlOf) {
    const QByteArray sessions = "/api/agents/{agent}/browser";
    router.add("POST", sessions, std::bind_front(openSession, httpUrlOf),
               ApiRouter::Body::needs(broker::Action::OpenSession, limits::state));
    router.add("GET", sessions, std::bind_front(listSessions, httpUrlOf));
    router.add("DELETE", sessions, closeSession);
    router.add("GET", sessionRoute, std::bind_front(getSession, httpUrlOf));
    router.add("DELETE", sessionRoute, closeSession);
}

} // namespace baton::api
