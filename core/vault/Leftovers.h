#pragma once

#include "core/vault/StorageState.h"

namespace baton::vault {

/// The cookies among `held` that could sign a site in as somebody other than `login`, such as another
/// account's "remember me": those that `login` lacks, on a domain and port for which it has cookies. Such a
/// cookie counts if it is HttpOnly, or if its site is in `othersSites`.
std::vector<Cookie> leftoverCookies(std::vector<Cookie> held, const std::vector<Cookie>& login,
                                    const QStringList& othersSites);

} // namespace baton::vault
