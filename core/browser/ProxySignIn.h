#pragma once

#include "core/browser/LaunchOptions.h"
#include "core/browser/Targets.h"

namespace baton::browser {

/// Answers the proxy's challenge once, in a hidden page. Chromium then sends the password with every request
/// of that context, so no client meets the challenge or sees the password. `context` is as
/// `Browser::contextParams` gives it. Throws if the proxy cannot be reached, or refuses.
Task<> giveProxyPassword(cdp::Session root, Targets* targets, QJsonObject context, Proxy proxy);

} // namespace baton::browser
