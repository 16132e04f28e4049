#include "core/api/cdp/Connecting.h"

#include "core/api/common/Links.h"
#include "core/api/cdp/GatewayPeer.h"

namespace baton::api {
namespace {

gateway::RelayOptions termsOf(broker::Broker& broker, broker::Session& session) {
    const auto pauseIn = [&queue = broker.takeovers().queue()](const QString& contextId) {
        const Takeover* open = queue.inContext(contextId);
        if (!open)
            return gateway::Pause::None;
        return open->state.startedByPerson ? gateway::Pause::Imposed : gateway::Pause::Asked;
    };
    const auto stepIn = [&takeovers = broker.takeovers(), &targets = session.browser()->targets()](
                            const QString& pageId, const cdp::Session& asked, const QJsonObject& challenge) {
        const Takeover* open = takeovers.queue().inContext(targets.contextOf(pageId));
        assist::TabAssist* help = open ? takeovers.pages(open->id)->assistIn(pageId) : nullptr;
        if (help)
            help->httpAuth().ask(asked, challenge);
        return help != nullptr;
    };
    const auto beforeLoss = [copies = QPointer(&broker.loginCopies()),
                             key = session.record().key](const QString& contextId, bool clearsCookies) {
        return copies ? copies->beforeLoss(key, contextId, clearsCookies) : std::nullopt;
    };
    return {.pauseIn = pauseIn,
            .policy = session.pausePolicy(),
            .record = &gateway::PauseRecord::of(*session.browser()),
            .guardsFiles = guardsFiles(broker, session),
            .folder = broker.settings().isShared() ? session.browser()->folder() : QString(),
            .stepIn = stepIn,
            .beforeLoss = beforeLoss};
}

} // namespace

void requireWebSocket(const Call& call) {
    if (!call.request.wantsWebSocket())
        throw Error(ErrorCode::Validation, "This route is a WebSocket.",
                    "Give it to Playwright's connectOverCDP or to Puppeteer's connect.");
}

bool guardsFiles(const broker::Broker& broker, const broker::Session& session) {
    return session.record().kind == SessionKind::Started && !broker.settings().allowFileUrls;
}

Task<http::Response> connectClient(Call call, QString key, QObject* clients, ConnectionExtras extras) {
    requireWebSocket(call);
    const chromium::Browser::Ptr browser = connectable(call.broker, call.who, key).requireBrowser();
    co_await browser->catchUp();
    const QPointer session(&connectable(call.broker, call.who, key));
    const QString targetId = call.request.params["target"];
    if (!targetId.isEmpty() && !browser->tab(targetId))
        throw Error(ErrorCode::NotFound, "The browser has no such page.");
    gateway::RelayOptions options = termsOf(call.broker, *session);
    options.fill = extras.fill;
    const auto relay = co_await gateway::Relay::open(browser, targetId, options);
    http::Response response;
    response.upgrade = [=](QWebSocket* socket) {
        if (session && session->browser())
            new GatewayPeer(socket, relay, call, *session, extras.ownership, clients);
        else
            socket->deleteLater();
    };
    co_return response;
}

} // namespace baton::api
