#pragma once

#include "core/chromium/storage/Context.h"
#include "core/vault/StorageState.h"

namespace baton::chromium {

/// With `sites`, it reads only the cookies of those sites.
Task<std::vector<vault::Cookie>> readCookies(Context context, std::optional<QStringList> sites);

/// Returns the cookies that the browser did not store. One bad cookie does not keep the others out.
Task<std::vector<vault::Skipped>> writeCookies(Context context, std::vector<vault::Cookie> cookies);

Task<> removeCookies(Context context, std::vector<vault::Cookie> cookies);

} // namespace baton::chromium
