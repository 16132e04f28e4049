#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the routes for a session's storage state and sign-in, and for the saved logins.
void addStateRoutes(ApiRouter& router);

} // namespace baton::api
