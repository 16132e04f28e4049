#pragma once

#include "core/api/cdp/Gateway.h"

namespace baton::api {

/// Adds the gateway's routes to the broker's main port.
void addGatewayRoutes(ApiRouter& router, Gateway& gateway);

} // namespace baton::api
