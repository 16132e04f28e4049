#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/chromium/gateway/Relay.h"

namespace baton::api {

/// Lets DevTools reach the tab that an operator controls, and no other, for as long as they control it.
class InspectorRoute : public QObject {
public:
    struct Permit {
        Principal who;
        std::string seat;
        QString takeoverId;
        QString tabId;
    };

    /// Adds its route.
    explicit InspectorRoute(ApiRouter& router);

    /// Gives the path of a WebSocket, which opens once and only within a minute.
    QString allow(const Permit& permit);

private:
    bool holds(const Permit& permit) const;
    Task<http::Response> accept(Call call);
    void serve(QWebSocket* socket, const std::shared_ptr<gateway::Relay>& relay, const Permit& permit);

    broker::Broker& broker_;
    /// By the digest of a ticket.
    QHash<QString, Permit> permits_;
};

} // namespace baton::api
