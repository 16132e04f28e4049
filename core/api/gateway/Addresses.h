#pragma once

#include "core/api/Tickets.h"

namespace baton::api {

/// `baseUrl` with the scheme of a WebSocket.
inline QString socketBase(const QString& baseUrl) {
    return "ws" + baseUrl.sliced(qstrlen("http"));
}

/// The path of a session's gateway: to its browser, or to one page of it.
inline QString gatewayPath(const QString& sessionKey, const QString& targetId = {}) {
    return "/cdp/" + sessionKey + (targetId.isEmpty() ? "" : "/page/" + targetId);
}

/// An address that needs no other token, and opens nothing else.
inline QString connectUrl(const Tickets& tickets, const QString& baseUrl, const QString& sessionKey,
                          const QString& targetId = {}, std::optional<Duration> lifetime = {}) {
    const QString path = gatewayPath(sessionKey, targetId);
    return socketBase(baseUrl) + path + "?token=" + tickets.issue(path, lifetime);
}

} // namespace baton::api
