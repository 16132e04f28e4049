#pragma once

#include "core/broker/ConnectionLogin.h"

namespace baton::broker {

/// Starts sessions that last only as long as one connection to the gateway.
class ConnectionSessions : public QObject {
public:
    struct Started {
        QString key;
        /// The session is closed when this lease ends.
        Lease ownership;
    };

    explicit ConnectionSessions(Broker& broker) : broker_(broker) {}

    /// `login` goes into the browser's default context.
    Task<Started> start(SessionOrder order, page::LaunchOptions options,
                        std::optional<ConnectionLogin> login);

private:
    void close(const QString& key);

    Broker& broker_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
