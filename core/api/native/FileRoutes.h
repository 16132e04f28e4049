#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// A started browser's downloads and uploads, for an agent that cannot reach the broker's files.
void addFileRoutes(ApiRouter& router);

} // namespace baton::api
