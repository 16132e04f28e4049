#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes that `batonctl token` calls.
void addTokenRoutes(ApiRouter& router);

} // namespace baton::api
