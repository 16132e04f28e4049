#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/chromium/gateway/NewContexts.h"

namespace baton::api {

/// What a connection has that its session has not.
struct ConnectionExtras {
    /// It ends with the connection.
    Lease ownership;
    gateway::NewContexts::Fill fill;
};

void requireWebSocket(const Call& call);

/// Whether a session's clients are kept from the broker's files.
bool guardsFiles(const broker::Broker& broker, const broker::Session& session);

/// Makes a call a CDP client of a session, or of the page that its path names as `target`. The connection
/// becomes a child of `clients`.
Task<http::Response> connectClient(Call call, QString key, QObject* clients, ConnectionExtras extras);

} // namespace baton::api
