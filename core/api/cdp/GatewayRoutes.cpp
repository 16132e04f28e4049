#include "core/api/cdp/GatewayRoutes.h"

#include "core/api/cdp/TargetRoutes.h"
#include "core/api/common/LaunchFields.h"
#include "core/api/common/Links.h"
#include "core/api/common/Requests.h"
#include "core/broker/GatewayRules.h"
#include "core/broker/Permissions.h"
#include "core/json/Json.h"

namespace baton::api {
namespace {

using http::Response;

QString credentialOf(const http::Request& request) {
    const QString given = request.query["token"];
    return given.isEmpty() ? tokenOf(request) : given;
}

/// Accepts a token, or the ticket of the session that the path names.
Principal identify(const ApiRouter& router, const http::Request& request) {
    const QString key = request.params["key"];
    if (!router.tickets().accepts(credentialOf(request), gatewayPath(key, request.params["target"])))
        return router.broker().tokens().authenticate(credentialOf(request));
    return ownerOf(router.broker(), key);
}

/// Turns the query into the fields that the body of a request for a session would have. `keep_alive` is
/// accepted and needs no action, because a connected client's browser is never closed as idle.
Fields readOptions(const http::Request& request) {
    const Fields given = readQuery(request, {"device_scale_factor"});
    refuseOthers(given, QStringList{"token", "agent", "state", "login", "keep_alive"} + launchFields());
    if (given.has("state") && given.has("login"))
        throw given.invalid("login", "cannot go with \"state\"");
    QJsonObject options;
    for (const QString& name : given.names())
        options.insert(name, given.raw(name));
    if (const auto answer = given.oneOf("headless", {"true", "false"}))
        options.insert("headless", answer == 0);
    return Fields(options);
}

std::optional<broker::ConnectionLogin> readLogin(const Call& call, const Fields& options) {
    const QString field = options.has("login") ? "login" : "state";
    if (!options.has(field))
        return std::nullopt;
    return broker::ConnectionLogin{&call.broker, call.who,
                                   vault::checkedName(options.text(field, limits::url), field),
                                   options.has("login")};
}

Task<Response> connectToNew(Gateway& gateway, const Call& call) {
    requireWebSocket(call);
    const Fields options = readOptions(call.request);
    const page::LaunchOptions launch = readLaunchOptions(options);
    const auto login = readLogin(call, options);
    const QString agent = checkName("agent", call.request.query.value("agent", call.who.name));
    return gateway.connectToNew(call, {call.who, {agent}}, launch, login);
}

/// Sends a client that names no session to a new browser. The options are checked later, by the WebSocket's
/// route, because clients show only that route's errors.
Task<Response> describeGateway(Call call) {
    require(call.who, broker::Action::OpenSession);
    QString url =
        socketBase(call.baseUrl) + "/cdp/new?token=" + QUrl::toPercentEncoding(credentialOf(call.request));
    for (const auto& [name, value] : call.request.query.asKeyValueRange())
        if (name != u"token" && !value.isEmpty())
            url += '&' + QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
    co_return Response::json(json::object("Browser", "Baton/" BATON_VERSION, "Protocol-Version", "1.3",
                                          "webSocketDebuggerUrl", url));
}

} // namespace

void addGatewayRoutes(ApiRouter& router, Gateway& gateway) {
    const ApiRouter::Identify byTicket = [&router](const http::Request& request) {
        return identify(router, request);
    };
    const auto keyOf = [](const Call& call) { return call.request.params["key"]; };
    const auto connectToSession = [&gateway, keyOf](const Call& call) {
        return gateway.connectTo(call, keyOf(call));
    };
    router.add("GET", "/json/version", describeGateway, byTicket);
    router.add("GET", "/cdp/new/json/version", describeGateway, byTicket);
    router.add(
        "GET", "/cdp/new", [&gateway](const Call& call) { return connectToNew(gateway, call); }, byTicket);
    router.add("GET", "/cdp/{key}", connectToSession, byTicket);
    router.add("GET", "/cdp/{key}/page/{target}", connectToSession, byTicket);
    addTargetRoutes(router,
                    {"/cdp/{key}", byTicket, keyOf, [keyOf](const Call& call, const QString& targetId) {
                         return connectUrl(call.tickets, call.baseUrl, keyOf(call), targetId);
                     }});
}

} // namespace baton::api
