#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// What `batonctl token` calls.
void addTokenRoutes(Gate& gate);

} // namespace baton::api
