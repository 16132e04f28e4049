#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// Asking for a takeover, waiting for it, and ending it.
void addTakeoverRoutes(Gate& gate);

} // namespace baton::api
