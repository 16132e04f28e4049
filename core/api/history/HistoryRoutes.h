#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// Listing, exporting and counting takeovers; the audit trail; guides.
void addHistoryRoutes(Gate& gate);

} // namespace baton::api
