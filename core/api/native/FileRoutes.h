#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes for a started browser's downloads and uploads. An agent on another machine needs them.
void addFileRoutes(ApiRouter& router);

} // namespace baton::api
