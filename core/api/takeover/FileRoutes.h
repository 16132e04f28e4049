#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// A started browser's downloads and uploads, for an agent that cannot reach the broker's files.
void addFileRoutes(Gate& gate);

} // namespace baton::api
