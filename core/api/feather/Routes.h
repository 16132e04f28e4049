#pragma once

#include "core/api/Gate.h"

namespace baton::api::feather {

inline constexpr auto sessionPath = "/v1/sessions/{session}";

void addSessionRoutes(Gate& gate);
/// Navigating, acting and observing.
void addPageRoutes(Gate& gate);
/// One of the page routes.
void addSnapshotRoute(Gate& gate);
/// Waiting for a person, and asking one for a code.
void addHandoffRoutes(Gate& gate);
void addEventRoute(Gate& gate);

} // namespace baton::api::feather
