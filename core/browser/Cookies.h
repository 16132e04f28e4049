#pragma once

#include "core/cdp/Connection.h"
#include "core/vault/StorageState.h"

/// The cookies of one context. `context` is as `Browser::contextParams` gives it.
namespace baton::browser {

Task<std::vector<vault::Cookie>> readCookies(cdp::Session root, QJsonObject context);

/// Gives the cookies that the browser does not have afterwards. One bad cookie costs no others.
Task<std::vector<vault::Skipped>> writeCookies(cdp::Session root, QJsonObject context,
                                               std::vector<vault::Cookie> cookies);

} // namespace baton::browser
