#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Adds the page where a person answers a challenge. It accepts only the ticket in its link, never a token.
void addCodePage(ApiRouter& router);

} // namespace baton::api
