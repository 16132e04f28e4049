#include "core/api/cdp/GatewayRoutes.h"

#include "core/api/common/Links.h"
#include "core/api/cdp/Connecting.h"
#include "core/api/cdp/TargetRoutes.h"
#include "core/api/common/LaunchFields.h"
#include "core/api/common/Requests.h"
#include "core/json/Json.h"
#include "core/broker/ConnectionLogin.h"
#include "core/broker/Permissions.h"

namespace baton::api {
namespace {

using http::Response;

QString credentialOf(const http::Request& request) {
    const QString given = request.query["token"];
    return given.isEmpty() ? tokenOf(request) : given;
}

/// A ticket speaks for its session's owner.
Principal identify(const ApiRouter& router, const http::Request& request) {
    const QString key = request.params["key"];
    if (!router.tickets().accepts(credentialOf(request), gatewayPath(key, request.params["target"])))
        return router.broker().tokens().authenticate(credentialOf(request));
    const broker::Session* session = router.broker().sessions().byKey(key);
    if (!session)
        throw Error(ErrorCode::NotFound, "The session is closed.", "Start or attach a browser again.");
    return router.broker().tokens().identify(session->record().owner);
}

/// The query, as the body of a request for a session would have it. `keep_alive` asks that a connected
/// client's browser is not closed as idle, which it never is.
Fields readOptions(const http::Request& request) {
    const Fields given = readQuery(request, {"device_scale_factor"});
    refuseOthers(given, QStringList{"token", "agent", "state", "login", "keep_alive"} + launchFields());
    if (given.has("state") && given.has("login"))
        throw given.invalid("login", "cannot go with \"state\"");
    QJsonObject options;
    for (const QString& name : given.names())
        options.insert(name, given.raw(name));
    options.insert("headless", given.oneOf("headless", {"true", "false"}) != 1);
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

Task<Response> connectToNew(Call call, QObject* clients) {
    requireWebSocket(call);
    const Fields options = readOptions(call.request);
    const chromium::LaunchOptions launch = readLaunchOptions(options);
    const auto login = readLogin(call, options);
    broker::SessionOrder order{call.who,
                               {checkName("agent", call.request.query.value("agent", call.who.name))}};
    if (login)
        order.fill = co_await broker::ConnectionLogin::fillFor(*login);

    broker::Sessions& sessions = call.broker.sessions();
    const broker::Opened opened = co_await sessions.start(order, launch, QString());
    const QString key = opened.session.key;
    ConnectionExtras extras;
    extras.ownership = makeLease(&sessions, [&broker = call.broker, key] {
        if (broker::Session* session = broker.sessions().byKey(key))
            broker.close(session, "Its client disconnected.");
    });
    if (login)
        extras.fill = std::bind_front(&broker::ConnectionLogin::giveTo, *login, key);
    if (broker::Session& session = sessions.get(call.who, key); login && login->isSaved)
        for (const chromium::Tab* tab : session.requireBrowser()->tabs())
            session.setLogin(tab->contextId(), login->name);
    co_return co_await connectClient(call, key, clients, extras);
}

/// With no session named, a client is sent to a new browser. The socket checks the options, since clients
/// show only its refusals.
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

void addGatewayRoutes(ApiRouter& router, QObject& clients) {
    const ApiRouter::Identify byTicket = [&router](const http::Request& request) { return identify(router, request); };
    const auto keyOf = [](const Call& call) { return call.request.params["key"]; };
    const auto connectToSession = [&clients, keyOf](const Call& call) {
        return connectClient(call, keyOf(call), &clients, {});
    };
    router.add("GET", "/json/version", describeGateway, byTicket);
    router.add("GET", "/cdp/new/json/version", describeGateway, byTicket);
    router.add(
        "GET", "/cdp/new", [&clients](Call call) { return connectToNew(std::move(call), &clients); },
        byTicket);
    router.add("GET", "/cdp/{key}", connectToSession, byTicket);
    router.add("GET", "/cdp/{key}/page/{target}", connectToSession, byTicket);
    addTargetRoutes(router, {"/cdp/{key}", byTicket, keyOf, [keyOf](const Call& call, const QString& targetId) {
                               return connectUrl(call.tickets, call.baseUrl, keyOf(call), targetId);
                           }});
}

} // namespace baton::api
