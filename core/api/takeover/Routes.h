#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// Baton's main API: sessions and takeovers.
void addTakeoverRoutes(Gate& gate);

} // namespace baton::api
