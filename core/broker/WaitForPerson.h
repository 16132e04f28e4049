#pragma once

#include "core/broker/Broker.h"

namespace baton::broker {

/// Asks for a person, and waits until the takeover ends or `caller` is destroyed. Gives the takeover as it
/// then stands. `session` and `tab` are the ones that `ask` names.
///
/// The request is withdrawn if its agent stops waiting, and it saves the session's profile if that is
/// persistent. A repeated call joins its own takeover. Any other takeover in the context gives
/// `HumanInControl`.
Task<Takeover> waitForPerson(Broker* broker, Principal who, Ask ask, const Session* session,
                             const page::Tab* tab, QPointer<QObject> caller);

} // namespace baton::broker
