#pragma once

#include "core/api/cdp/DebugPorts.h"

namespace baton::api {

/// Opening, reading and closing sessions.
void addSessionRoutes(ApiRouter& router, DebugPorts& ports);

} // namespace baton::api
