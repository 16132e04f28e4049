#pragma once

#include "core/broker/Broker.h"

/// The rules for clients that drive a session's browser through the gateway.
namespace baton::broker {

/// Whether a session's clients are kept from opening the broker's files.
bool guardsFiles(const Broker& broker, const Session& session);
/// Whether a client's uploads and downloads must stay in its browser's own folder.
bool confinesFiles(const Broker& broker);

/// Throws if the context has a takeover, during which a client may not open, close or switch its tabs.
void requireNoTakeover(Broker& broker, const QString& contextId);

/// A session's ticket speaks for the session's owner. Throws if the session is closed or that token is
/// revoked.
Principal ownerOf(Broker& broker, const QString& sessionKey);

} // namespace baton::broker
