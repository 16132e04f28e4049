#include "core/api/takeover/Routes.h"

#include "core/api/takeover/Reading.h"
#include "core/api/takeover/StateRoutes.h"
#include "core/api/takeover/Writing.h"
#include "core/base/Json.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

constexpr Duration longestIdleTime = 24h * 7;

Task<Response> openSession(Call call) {
    const Fields body = readBody(call.request);
    broker::SessionOrder order{call.who, readSessionName(call.request),
                               body.seconds("idle_timeout", longestIdleTime)};
    const auto address = readAddress(body);
    const browser::LaunchOptions options = readLaunchOptions(body);
    const QString url = body.text("url", limits::url);
    if (body.has("state"))
        order.state = co_await readStartState(call, body.raw("state"));
    broker::Sessions& sessions = call.broker.sessions();
    auto opening = address ? sessions.attach(order, *address) : sessions.start(order, options, url);
    const broker::Opened opened = co_await opening;
    QJsonObject answer = toJson(call, opened.session);
    if (opened.restored)
        answer.insert("restored", toJson(*opened.restored));
    co_return Response::json(answer, 201);
}

Task<Response> listSessions(Call call) {
    const QString agent = readSessionName(call.request).agent;
    QJsonArray sessions;
    for (const broker::Session* session : call.broker.sessions().list(call.who))
        if (session->record().agent == agent)
            sessions.append(toJson(call, session->record()));
    co_return Response::json(json::object("sessions", sessions));
}

Task<Response> getSession(Call call) {
    co_return Response::json(
        toJson(call, call.broker.sessions().record(call.who, readSessionName(call.request))));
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

Task<Response> ask(Call call) {
    const broker::Ask order = readAsk(call);
    const broker::Asked asked = co_await call.broker.ask(call.who, order);
    co_return Response::json(toJson(call, asked.takeover), asked.isNew ? 201 : 200);
}

/// Whoever could see it when they called hears of its end, even if it is then no longer theirs to see.
Response currentTakeover(const Call& call) {
    return Response::json(toJson(call, call.broker.takeovers().stored(call.request.params["id"])));
}

Task<Response> getTakeover(Call call) {
    const QString id = namedTakeover(call).id;
    if (const Duration wait = readWait(call.request); wait > 0ms)
        co_await call.broker.takeovers().queue().whenEnded(id, wait, call.request.caller);
    co_return currentTakeover(call);
}

Task<Response> cancelTakeover(Call call) {
    const QString id = namedTakeover(call).id;
    co_await call.broker.takeovers().cancelByApi(call.who, id);
    co_return currentTakeover(call);
}

Task<Response> completeTakeover(Call call) {
    const QString id = namedTakeover(call).id;
    const QString note = readBody(call.request).text("note", limits::longText);
    co_await call.broker.takeovers().completeByApi(call.who, id, note);
    co_return currentTakeover(call);
}

} // namespace

void addTakeoverRoutes(Gate& gate) {
    const QByteArray sessions = "/api/agents/{agent}/browser";
    const QByteArray session = sessionRoute;
    const QByteArray takeover = takeoverRoute;
    gate.add("POST", sessions, openSession);
    gate.add("GET", sessions, listSessions);
    gate.add("DELETE", sessions, closeSession);
    gate.add("GET", session, getSession);
    gate.add("DELETE", session, closeSession);
    gate.add("POST", session + "/takeover", ask);
    gate.add("GET", takeover, getTakeover);
    gate.add("DELETE", takeover, cancelTakeover);
    gate.add("POST", takeover + "/complete", completeTakeover);
}

} // namespace baton::api
