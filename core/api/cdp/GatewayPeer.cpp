#include "core/api/cdp/GatewayPeer.h"

namespace baton::api {

GatewayPeer::GatewayPeer(QWebSocket* socket, std::shared_ptr<gateway::Relay> relay, const Call& call,
                         broker::Session& session, Lease ownership, QObject* parent)
    : QObject(parent), socket_(socket, std::move(relay)), handoffs_(call, session.record(), socket_.relay()),
      leases_{session.use(), session.browser()->admitClient(), std::move(ownership)} {
    connect(&socket_, &ClientSocket::gone, this, [this] {
        leases_.clear();
        deleteLater();
    });
    // Before the next one, so that the client hears of no request or end that is not on the disk.
    socket_.holdUntil(call.broker.synced());
    connect(&call.broker.takeovers().queue(), &broker::Queue::changed, this,
            [this, &broker = call.broker, key = session.record().key](const Takeover& takeover) {
                const broker::Session* own = broker.sessions().byKey(key);
                const broker::Session* asker = broker.sessions().byKey(takeover.sessionKey);
                if (!own || !asker || own->browser() == asker->browser())
                    socket_.holdUntil(broker.synced());
            });
    connect(&call.broker.takeovers().queue(), &broker::Queue::changed, this,
            [this](const Takeover& takeover) {
                if (isOpen(takeover.state.status))
                    return socket_.relay().interrupt();
                socket_.relay().release(takeover.contextId);
                handoffs_.follow(takeover);
            });
    connect(&call.broker.sessions(), &broker::Sessions::closed, this,
            [this, key = session.record().key](const broker::Session& closed, const QString& problem) {
                if (closed.record().key == key)
                    closeAfterHandoffs("The session is closed. " + problem);
            });
    call.onRevoked(this, [this] { socket_.close("The token has been revoked."); });
}

Task<> GatewayPeer::closeAfterHandoffs(QString reason) {
    const QPointer socket(&socket_);
    // First, so that no held command runs in a browser that the session has let go of.
    socket_.relay().close();
    co_await handoffs_.settle();
    if (socket)
        socket->close(reason.trimmed());
}

} // namespace baton::api
