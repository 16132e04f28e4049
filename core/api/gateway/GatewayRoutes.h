#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// The CDP gateway. Its connections become children of `clients`.
void addGatewayRoutes(Gate& gate, QObject& clients);

} // namespace baton::api
