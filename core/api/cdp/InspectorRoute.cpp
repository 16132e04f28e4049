#include "core/api/cdp/InspectorRoute.h"

#include "core/api/cdp/ClientSocket.h"
#include "core/platform/Log.h"
#include "core/platform/Random.h"

#include <QWebSocket>

namespace baton::api {
namespace {

constexpr Duration ticketLife = 60s;

Error spent() {
    return {ErrorCode::Unauthorized, "This inspector's ticket has been used, or has expired.",
            "Open the inspector again."};
}

} // namespace

InspectorRoute::InspectorRoute(ApiRouter& router) : broker_(router.broker()) {
    router.add(
        "GET", ApiRouter::inspectorPath + QByteArray("{ticket}"),
        [this](Call call) { return accept(std::move(call)); },
        [this](const http::Request& request) {
            const auto permit = permits_.constFind(digest(request.params["ticket"]));
            if (permit == permits_.cend() || !holds(*permit) || !request.wantsWebSocket())
                throw spent();
            return permit->who;
        });
}

QString InspectorRoute::allow(const Permit& permit) {
    const QString ticket = randomSecret();
    permits_.insert(digest(ticket), permit);
    QTimer::singleShot(ticketLife, this, [this, key = digest(ticket)] { permits_.remove(key); });
    return ApiRouter::inspectorPath + ticket;
}

bool InspectorRoute::holds(const Permit& permit) const {
    const Takeover* held = broker_.takeovers().queue().heldBy(permit.seat);
    return held && held->id == permit.takeoverId;
}

Task<http::Response> InspectorRoute::accept(Call call) {
    const Permit permit = permits_.take(digest(call.request.params["ticket"]));
    broker_.audit().note(permit.who.name, store::AuditAction::Inspected, "takeover", permit.takeoverId);
    const chromium::Browser::Ptr browser = broker_.takeovers().pages(permit.takeoverId)->browser();
    const gateway::RelayOptions options{.pauseIn = [](const QString& /*context*/) { return gateway::Pause::None; },
                               .policy = std::make_shared<gateway::PausePolicy>(),
                               .guardsFiles = !broker_.settings().allowFileUrls,
                               .folder = broker_.settings().isShared() ? browser->folder() : QString(),
                               .staysInPage = true};
    const auto relay = co_await gateway::Relay::open(browser, permit.tabId, options);
    http::Response response;
    response.upgrade = [this, relay, permit](QWebSocket* socket) { serve(socket, relay, permit); };
    co_return response;
}

void InspectorRoute::serve(QWebSocket* socket, const std::shared_ptr<gateway::Relay>& relay,
                        const Permit& permit) {
    log::info(QString("%1 inspects takeover %2").arg(permit.who.name, permit.takeoverId));
    auto* client = new ClientSocket(socket, relay);
    client->setParent(this);
    const auto checkControl = [this, client, permit] {
        if (!holds(permit))
            client->close("Control has ended.");
    };
    connect(client, &ClientSocket::gone, client, &QObject::deleteLater);
    connect(&broker_.takeovers().queue(), &broker::Queue::changed, client, checkControl);
    connect(relay.get(), &gateway::Relay::extension, client, [client](const gateway::Command& command) {
        client->relay().refuse(command, gateway::Fault::UnknownMethod, "The inspector cannot hand off.");
    });
    checkControl();
}

} // namespace baton::api
