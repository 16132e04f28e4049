#pragma once

#include "core/broker/Broker.h"

/// Decides who may reach into a session's browser, and tells what state the session is in.
namespace baton::broker {

enum class SessionStatus { Active, AwaitingHuman, Closed };
constexpr auto namesOf(SessionStatus /*tag*/) {
    return std::array{"active", "awaiting_human", "closed"};
}

SessionStatus statusOf(Broker& broker, const SessionRecord& session);

/// On a shared broker, only a session's owner may use its gateway. An admin would get the power of the
/// inspector with no grant and no audit entry, through a ticket that outlives their token.
bool mayConnect(const Broker& broker, const Principal& who, const SessionRecord& session);
/// The open session with that key. Throws unless `who` may connect to it.
Session& connectable(Broker& broker, const Principal& who, const QString& sessionKey);
/// The browser whose downloads and uploads `who` wants. Throws as `connectable` does, or if Baton has not
/// started that browser.
page::Browser::Ptr browserWithFiles(Broker& broker, const Principal& who, const QString& sessionKey);

} // namespace baton::broker
