#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the pages behind `takeover_url`, `live_view_url` and `devtoolsFrontendUrl`. They need no token, so
/// they show little and grant nothing.
void addLinkPages(ApiRouter& router);

} // namespace baton::api
