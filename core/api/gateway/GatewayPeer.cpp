#include "core/api/gateway/GatewayPeer.h"

namespace baton::api {

GatewayPeer::GatewayPeer(QWebSocket* socket, std::shared_ptr<gateway::Relay> relay, const Call& call,
                         broker::Session& session, Lease ownership, QObject* parent)
    : QObject(parent), socket_(socket, std::move(relay)), handoffs_(call, session.record(), socket_.relay()),
      leases_{session.use(), session.browser()->admitClient(), std::move(ownership)} {
    connect(&socket_, &ClientSocket::gone, this, [this] {
        leases_.clear();
        deleteLater();
    });
    connect(&call.broker.takeovers().queue(), &broker::Queue::changed, this,
            [this](const Takeover& takeover) {
                if (isOpen(takeover.progress.status))
                    return;
                socket_.relay().release();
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
