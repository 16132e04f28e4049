#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Gives a session's `http_url` for this caller, or else an empty string.
using HttpUrlOf = std::function<QString(const Call&, const SessionRecord&)>;

/// Adds the routes that open, read and close sessions.
void addSessionRoutes(ApiRouter& router, const HttpUrlOf& httpUrlOf);

} // namespace baton::api
