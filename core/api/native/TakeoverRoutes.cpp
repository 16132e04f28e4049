#include "core/api/native/TakeoverRoutes.h"

#include "core/api/common/Requests.h"
#include "core/api/native/WorkflowNodes.h"
#include "core/api/native/Responses.h"
#include "core/json/Json.h"

namespace baton::api {
namespace {

using http::Response;

Task<Response> ask(Call call) {
    const auto request = requestIn(json::parseObject(call.request.body, "The body"));
    if (!request)
        co_return Response::json(nobodyWasAsked());
    const broker::Ask order = readAsk(call, Fields(*request));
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

void addTakeoverRoutes(ApiRouter& router) {
    const QByteArray session = sessionRoute;
    const QByteArray takeover = takeoverRoute;
    router.add("POST", session + "/takeover", ask);
    router.add("GET", takeover, getTakeover);
    router.add("DELETE", takeover, cancelTakeover);
    router.add("POST", takeover + "/complete", completeTakeover);
}

} // namespace baton::api
