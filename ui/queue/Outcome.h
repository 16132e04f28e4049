#pragma once

#include "core/protocol/Events.h"
#include "ui/theme/Widgets.h"

namespace baton::ui {

/// How a takeover left the screen, in words for the operator.
QString describeOutcome(const protocol::TakeoverView& takeover);

} // namespace baton::ui
