#pragma once

#include "core/api/cdp/Gateway.h"
#include "core/http/Server.h"

namespace baton::api {

/// A loopback port for each session, which looks like Chromium's own debugging port. It is for clients that
/// can send neither a path nor a token. It asks the system which user's program is calling, and lets in
/// only the users who have fetched its address with a token.
class DebugPorts : public QObject {
public:
    DebugPorts(const ApiRouter& main, Gateway& gateway);

    /// Lets the caller's user in, and gives the address. Empty if the caller is on another machine or may not
    /// connect, or if the session is closed.
    QString admit(const Call& call, const SessionRecord& session);

private:
    struct Port {
        LaterPtr<http::Server> server;
        /// The token that each user has come with, by the user's id.
        QHash<uint, QString> tokens;
    };

    Principal identify(const http::Request& request) const;

    ApiRouter router_;
    /// By session.
    std::map<QString, Port> ports_;
    /// By port number.
    QHash<quint16, QString> sessionKeys_;
};

} // namespace baton::api
