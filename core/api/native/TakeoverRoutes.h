#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes that ask for a takeover, wait for it and end it.
void addTakeoverRoutes(ApiRouter& router);

} // namespace baton::api
