#pragma once

#include "core/api/Gate.h"

namespace baton::api {

/// The pages behind `takeover_url` and `live_view_url`. They need no token, so they show little and
/// grant nothing.
void addLinkPages(Gate& gate, broker::Broker& broker);

} // namespace baton::api
