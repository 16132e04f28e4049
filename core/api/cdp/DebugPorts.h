#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/http/Server.h"

namespace baton::api {

/// A loopback port for each session, which looks like Chromium's own debugging port. It is for clients that
/// can send neither a path nor a token. So it asks the system whose program is calling, and lets in only the
/// users whom a token has got its address.
class DebugPorts : public QObject {
public:
    /// Its connections become children of `clients`.
    DebugPorts(const ApiRouter& main, QObject& clients);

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
    /// By number.
    QHash<quint16, QString> sessionKeys_;
};

} // namespace baton::api
