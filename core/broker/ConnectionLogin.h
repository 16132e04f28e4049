#pragma once

#include "core/broker/Broker.h"

namespace baton::broker {

/// The saved login that each context of one gateway connection gets.
struct ConnectionLogin {
    Broker* broker = nullptr;
    Principal who;
    QString name;
    /// Whether a completed handoff saves the login. In that case it need not exist yet.
    bool isSaved = false;

    /// For the default context. Empty if there is nothing to load yet. Throws unless `who` may have the
    /// login.
    static Task<SessionOrder::Fill> fillFor(ConnectionLogin login);
    /// For a context that the client makes later. `tabId` is empty if it has no tab yet.
    static Task<> giveTo(ConnectionLogin login, QString sessionKey, QString contextId, QString tabId);
};

} // namespace baton::broker
