#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// A takeover's chat, recording and pictures.
void addJournalRoutes(Gate& gate);

} // namespace baton::api
