#pragma once

#include "core/broker/TakeoverPages.h"

/// What is looked at before control goes back to the agent.
namespace baton::broker {

/// Whether returning it would save a login whose condition the page must show first.
bool needsProof(const Takeover& takeover);
/// Whether the agent's tab satisfies a sign-in's condition. A page that is still loading gets a moment.
Task<bool> isSignedIn(QPointer<TakeoverPages> page, Condition loggedIn);

/// What an operator should hear before they return control, a sentence or two for each. Empty if nothing.
Task<QStringList> objectionsTo(QPointer<TakeoverPages> page, Takeover takeover);

/// Throws if the agent's tab has crashed, since the agent could do nothing with it.
void requireLivePage(const TakeoverPages* page);

} // namespace baton::broker
