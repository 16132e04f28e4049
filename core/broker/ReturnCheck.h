#pragma once

#include "core/broker/TakeoverPages.h"

namespace baton::broker {

// What is checked before control goes back to the agent.

/// Whether returning the takeover would save a login, so that the page must first show its condition.
bool needsProof(const Takeover& takeover);
/// Whether the agent's tab satisfies a sign-in's condition. A page that is still loading gets a moment.
Task<bool> isSignedIn(TakeoverPages* pages, Condition loggedIn);
/// What an operator should hear before they return control. Empty if there is nothing.
Task<Message> objectionsTo(TakeoverPages* pages, Takeover takeover);
/// Throws if the agent's tab has crashed, since the agent could do nothing with it.
void requireLivePage(const TakeoverPages& pages);

} // namespace baton::broker
