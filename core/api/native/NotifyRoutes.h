#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Setting up notifications, for an admin.
void addNotifyRoutes(ApiRouter& router);

} // namespace baton::api
