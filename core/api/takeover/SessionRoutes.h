#pragma once

#include "core/api/gateway/DebugPorts.h"

namespace baton::api {

/// Opening, reading and closing sessions.
void addSessionRoutes(Gate& gate, DebugPorts& ports);

} // namespace baton::api
