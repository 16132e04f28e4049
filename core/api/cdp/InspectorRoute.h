#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/chromium/gateway/Relay.h"
#include "core/operator/InspectorPermits.h"

namespace baton::api {

/// Serves the WebSocket through which DevTools reaches the tab of an inspector's permit.
class InspectorRoute : public QObject {
public:
    /// Adds its route.
    InspectorRoute(ApiRouter& router, operation::InspectorPermits& permits);

private:
    using Permit = operation::InspectorPermits::Permit;

    Task<http::Response> accept(QString ticket);
    void serve(QWebSocket* socket, const std::shared_ptr<gateway::Relay>& relay, const Permit& permit);

    broker::Broker& broker_;
    operation::InspectorPermits& permits_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::api
