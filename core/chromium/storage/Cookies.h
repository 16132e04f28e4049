#pragma once

#include "core/chromium/storage/Context.h"
#include "core/vault/StorageState.h"

namespace baton::chromium {

/// With `sites`, only those sites' cookies.
Task<std::vector<vault::Cookie>> readCookies(Context context, std::optional<QStringList> sites);

/// Gives the cookies that the browser does not have afterwards. One bad cookie costs no others.
Task<std::vector<vault::Skipped>> writeCookies(Context context, std::vector<vault::Cookie> cookies);

Task<> removeCookies(Context context, std::vector<vault::Cookie> cookies);

} // namespace baton::chromium
