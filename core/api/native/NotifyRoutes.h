#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes with which an admin sets up notifications.
void addNotifyRoutes(ApiRouter& router);

} // namespace baton::api
