#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes that list, export and count takeovers, and those for the audit trail and the guides.
void addHistoryRoutes(ApiRouter& router);

} // namespace baton::api
