#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api::feather {

inline constexpr auto sessionPath = "/v1/sessions/{session}";

void addSessionRoutes(ApiRouter& router);
/// Navigating, acting and observing.
void addPageRoutes(ApiRouter& router);
/// One of the page routes.
void addSnapshotRoute(ApiRouter& router);
/// Waiting for a person, and asking one for a code.
void addHandoffRoutes(ApiRouter& router);
void addEventRoute(ApiRouter& router);

} // namespace baton::api::feather
