#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Listing, exporting and counting takeovers; the audit trail; guides.
void addHistoryRoutes(ApiRouter& router);

} // namespace baton::api
