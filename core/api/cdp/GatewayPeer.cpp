#include "core/api/cdp/GatewayPeer.h"

#include "core/chromium/Downcast.h"

namespace baton::api {

GatewayPeer::GatewayPeer(QWebSocket* socket, std::shared_ptr<gateway::Relay> relay, const Call& call,
                         broker::Session& session, Lease ownership, QObject* parent)
    : QObject(parent), socket_(socket, std::move(relay)), handoffs_(call, session.record(), socket_.relay()),
      leases_{session.use(), chromium::asChromium(*session.browser()).admitClient(), std::move(ownership)} {
    connect(&socket_, &ClientSocket::gone, this, [this] {
        leases_.clear();
        deleteLater();
    });
    // The client must not hear of a request or an end before it is on the disk. So this handler of `changed`
    // is connected before the one that releases the relay.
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
            [this, key = session.record().key](const broker::Session& closed, const Message& problem) {
                if (closed.record().key == key)
                    tasks_.start(closeAfterHandoffs("The session is closed. " + problem.english()));
            });
    call.onRevoked(this, [this] { socket_.close("The token has been revoked."); });
}

Task<> GatewayPeer::closeAfterHandoffs(QString reason) {
    // The relay closes first, so that no held command runs in a browser that the session has let go of.
    socket_.relay().close();
    co_await handoffs_.settle();
    socket_.close(reason.trimmed());
}

} // namespace baton::api
