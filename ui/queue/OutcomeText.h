#pragma once

#include "core/protocol/Events.h"

namespace baton::ui {

/// How a takeover left the screen, in words for the operator.
QString describeOutcome(const protocol::TakeoverView& takeover);

/// A sentence about the saved login to follow `describeOutcome`, with its leading space; empty if no login
/// was to be saved.
QString describeSaving(const protocol::TakeoverView& takeover);

} // namespace baton::ui
