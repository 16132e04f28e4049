#pragma once

#include "core/api/common/SendQueue.h"
#include "core/chromium/gateway/Relay.h"

#include <QWebSocket>

namespace baton::api {

/// The WebSocket between a CDP client and its relay. It drops a client that stops reading.
class ClientSocket : public QObject {
    Q_OBJECT

public:
    /// Takes ownership of the socket.
    ClientSocket(QWebSocket* socket, std::shared_ptr<gateway::Relay> relay);

    gateway::Relay& relay() const { return *relay_; }
    /// Every message to the client from now on waits for `synced`.
    void holdUntil(const Deferred<>& synced) { queue_.holdUntil(synced); }
    /// Sends the reason, then hangs up once the client has read what it was sent.
    void close(const QString& reason);

signals:
    void gone();

private:
    void send(const QByteArray& text);
    void end();

    LaterPtr<QWebSocket> socket_;
    std::shared_ptr<gateway::Relay> relay_;
    SendQueue queue_{[this](const Error& /*error*/) { close("The broker cannot sync its database."); }};
    bool closing_ = false;
    bool ended_ = false;
};

} // namespace baton::api
