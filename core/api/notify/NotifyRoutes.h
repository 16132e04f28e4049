#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// Setting up notifications, for an admin.
void addNotifyRoutes(Gate& gate);

} // namespace baton::api
