#pragma once

#include "core/chromium/browser/Browser.h"

/// For the APIs that speak CDP themselves. Each argument must have come from a `chromium::Launcher`.
namespace baton::chromium {

Browser& asChromium(page::Browser& browser);
/// Null for null.
std::shared_ptr<Browser> asChromium(const page::Browser::Ptr& browser);
Tab& asChromium(page::Tab& tab);

/// Asks the operator to answer a `Fetch.authRequired` that came to an agent's session. False, and nothing is
/// asked, unless the assist has been admitted.
bool offerHttpAuth(page::Assist& assist, const cdp::Session& session, const QJsonObject& challenge);

} // namespace baton::chromium
