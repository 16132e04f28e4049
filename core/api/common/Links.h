#pragma once

#include "core/api/common/TicketSigner.h"
#include "core/broker/Broker.h"

namespace baton::api {

/// `baseUrl` with the scheme of a WebSocket.
inline QString socketBase(const QString& baseUrl) {
    return "ws" + baseUrl.sliced(qstrlen("http"));
}

/// The path of a session's gateway: to its browser, or to one page of it.
inline QString gatewayPath(const QString& sessionKey, const QString& targetId = {}) {
    return "/cdp/" + sessionKey + (targetId.isEmpty() ? "" : "/page/" + targetId);
}

/// On a shared broker the gateway is the owner's alone. For an admin it would be an inspector with no grant
/// or audit, by a ticket that outlives their token.
inline bool mayConnect(const broker::Broker& broker, const Principal& who, const SessionRecord& session) {
    return session.owner == who.id || !broker.settings().isShared();
}

/// Throws unless `who` may connect to it.
inline broker::Session& connectable(broker::Broker& broker, const Principal& who, const QString& key) {
    broker::Session& session = broker.sessions().get(who, key);
    if (!mayConnect(broker, who, session.record()))
        throw Error(ErrorCode::Forbidden,
                    "On a shared broker, only the token that made a session may connect to it.",
                    "Take it over in the console.");
    return session;
}

/// An address that needs no other token, and opens nothing else.
inline QString connectUrl(const TicketSigner& tickets, const QString& baseUrl, const QString& sessionKey,
                          const QString& targetId = {}, std::optional<Duration> lifetime = {}) {
    const QString path = gatewayPath(sessionKey, targetId);
    return socketBase(baseUrl) + path + "?token=" + tickets.issue(path, lifetime);
}

} // namespace baton::api
