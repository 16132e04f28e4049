#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes for a takeover's chat, recording and pictures.
void addJournalRoutes(ApiRouter& router);

} // namespace baton::api
