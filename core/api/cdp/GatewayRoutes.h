#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// The CDP gateway. Its connections become children of `clients`.
void addGatewayRoutes(ApiRouter& router, QObject& clients);

} // namespace baton::api
