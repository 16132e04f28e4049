#include "core/api/gateway/GatewayRoutes.h"

#include "core/api/gateway/Addresses.h"
#include "core/api/gateway/GatewayPeer.h"
#include "core/api/takeover/Reading.h"
#include "core/api/takeover/StateRoutes.h"
#include "core/api/takeover/Writing.h"
#include "core/base/Json.h"
#include "core/broker/Permissions.h"

namespace baton::api {
namespace {

using http::Response;

QString credentialOf(const http::Request& request) {
    const QString given = request.query["token"];
    return given.isEmpty() ? tokenOf(request) : given;
}

/// A ticket speaks for its session's owner.
Principal identify(const Gate& gate, const http::Request& request) {
    const QString key = request.params["key"];
    if (!gate.tickets().accepts(credentialOf(request), gatewayPath(key, request.params["target"])))
        return gate.broker().tokens().authenticate(credentialOf(request));
    const broker::Session* session = gate.broker().sessions().byKey(key);
    if (!session)
        throw Error(ErrorCode::NotFound, "The session is closed.", "Start or attach a browser again.");
    return gate.broker().tokens().identify(session->record().owner);
}

void requireWebSocket(const Call& call) {
    if (!call.request.wantsWebSocket())
        throw Error(ErrorCode::Validation, "This route is a WebSocket.",
                    "Give it to Playwright's connectOverCDP or to Puppeteer's connect.");
}

gateway::Terms termsOf(broker::Broker& broker, broker::Session& session) {
    const auto pauseIn = [&queue = broker.takeovers().queue()](const QString& contextId) {
        const Takeover* open = queue.inContext(contextId);
        if (!open)
            return gateway::Pause::None;
        return open->progress.startedByPerson ? gateway::Pause::Imposed : gateway::Pause::Asked;
    };
    const auto stepIn = [&takeovers = broker.takeovers(), &targets = session.browser()->targets()](
                            const QString& pageId, const cdp::Session& asked, const QJsonObject& challenge) {
        const Takeover* open = takeovers.queue().inContext(targets.contextOf(pageId));
        assist::Assist* help = open ? takeovers.control(open->id)->assistIn(pageId) : nullptr;
        if (help)
            help->challenges().ask(asked, challenge);
        return help != nullptr;
    };
    return {.pauseIn = pauseIn,
            .policy = session.pausePolicy(),
            .guardsFiles = session.record().kind == SessionKind::Started && !broker.settings().allowFileUrls,
            .folder = broker.settings().isShared() ? session.browser()->folder() : QString(),
            .stepIn = stepIn};
}

Task<Response> accept(Call call, QString key, Lease ownership, QObject* clients) {
    const QPointer session(&connectable(call.broker, call.who, key));
    const QString targetId = call.request.params["target"];
    const browser::Browser::Ptr browser = session->requireBrowser();
    if (!targetId.isEmpty() && !browser->tab(targetId))
        throw Error(ErrorCode::NotFound, "The browser has no such page.");
    const auto relay = co_await gateway::Relay::open(browser, targetId, termsOf(call.broker, *session));
    Response response;
    response.upgrade = [=](QWebSocket* socket) {
        if (session && session->browser())
            new GatewayPeer(socket, relay, call, *session, ownership, clients);
        else
            socket->deleteLater();
    };
    co_return response;
}

Task<Response> connectToNew(Call call, QObject* clients) {
    requireWebSocket(call);
    const auto& query = call.request.query;
    broker::SessionOrder order{call.who, {checkName("agent", query.value("agent", call.who.name))}};
    browser::LaunchOptions options;
    options.headless =
        readQuery(call.request, QStringList()).oneOf("headless", QStringList{"true", "false"}) != 1;
    if (!query["state"].isEmpty())
        order.state = co_await readStartState(call, query["state"]);

    broker::Sessions& sessions = call.broker.sessions();
    const broker::Opened opened = co_await sessions.start(order, options, QString());
    const QString key = opened.session.key;
    const Lease ownership = makeLease(&sessions, [&sessions, key] {
        if (broker::Session* session = sessions.byKey(key))
            sessions.close(*session, "Its client disconnected.");
    });
    co_return co_await accept(call, key, ownership, clients);
}

Task<Response> describeSession(Call call) {
    const QString key = call.request.params["key"];
    const browser::Browser::Ptr browser = connectable(call.broker, call.who, key).requireBrowser();
    const QJsonObject version = co_await browser->root().call("Browser.getVersion");
    co_return Response::json(json::object("Browser", version[u"product"], "Protocol-Version",
                                          version[u"protocolVersion"], "User-Agent", version[u"userAgent"],
                                          "V8-Version", version[u"jsVersion"], "webSocketDebuggerUrl",
                                          connectUrl(call.tickets, call.baseUrl, key)));
}

/// With no session named, a client is sent to a new browser.
Task<Response> describeGateway(Call call) {
    require(call.who, broker::Action::OpenSession);
    QString url =
        socketBase(call.baseUrl) + "/cdp/new?token=" + QUrl::toPercentEncoding(credentialOf(call.request));
    for (const QString name : {"agent", "state", "headless"})
        if (call.request.query.contains(name))
            url += '&' + name + '=' + QUrl::toPercentEncoding(call.request.query[name]);
    co_return Response::json(json::object("Browser", "Baton/" BATON_VERSION, "Protocol-Version", "1.3",
                                          "webSocketDebuggerUrl", url));
}

} // namespace

void addGatewayRoutes(Gate& gate, QObject& clients) {
    const auto add = [&gate](const QByteArray& pattern, const Gate::Handler& handler) {
        gate.add("GET", pattern, handler,
                 [&gate](const http::Request& request) { return identify(gate, request); });
    };
    const auto connectToSession = [&clients](const Call& call) {
        requireWebSocket(call);
        return accept(call, call.request.params["key"], {}, &clients);
    };
    add("/json/version", describeGateway);
    add("/cdp/new/json/version", describeGateway);
    add("/cdp/new", [&clients](Call call) { return connectToNew(std::move(call), &clients); });
    add("/cdp/{key}/json/version", describeSession);
    add("/cdp/{key}", connectToSession);
    add("/cdp/{key}/page/{target}", connectToSession);
}

} // namespace baton::api
