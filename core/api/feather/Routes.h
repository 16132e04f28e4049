#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api::feather {

inline constexpr auto sessionPath = "/v1/sessions/{session}";

void addSessionRoutes(ApiRouter& router);
/// Adds the routes that navigate, act and observe.
void addPageRoutes(ApiRouter& router);
/// `addPageRoutes` calls this.
void addSnapshotRoute(ApiRouter& router);
/// Adds the routes that wait for a person, or ask one for a code.
void addHandoffRoutes(ApiRouter& router);
void addEventRoute(ApiRouter& router);

} // namespace baton::api::feather
