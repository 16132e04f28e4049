#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// What `batonctl token` calls.
void addTokenRoutes(ApiRouter& router);

} // namespace baton::api
