#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Asking for a takeover, waiting for it, and ending it.
void addTakeoverRoutes(ApiRouter& router);

} // namespace baton::api
