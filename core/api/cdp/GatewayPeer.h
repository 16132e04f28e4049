#pragma once

#include "core/api/cdp/ClientSocket.h"
#include "core/api/cdp/Handoffs.h"

namespace baton::api {

/// One agent's connection to the gateway. It deletes itself when the client is gone.
class GatewayPeer : public QObject {
public:
    /// `ownership` ends with the connection.
    GatewayPeer(QWebSocket* socket, std::shared_ptr<gateway::Relay> relay, const Call& call,
                broker::Session& session, Lease ownership, QObject* parent);

private:
    Task<> closeAfterHandoffs(QString reason);

    ClientSocket socket_;
    Handoffs handoffs_;
    std::vector<Lease> leases_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::api
