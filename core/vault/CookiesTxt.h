#pragma once

#include "core/vault/StorageState.h"

/// Netscape's cookies.txt, as curl, wget and yt-dlp use it.
namespace baton::vault {

std::vector<Cookie> readCookiesTxt(const QString& text);
QString writeCookiesTxt(const std::vector<Cookie>& cookies);

} // namespace baton::vault
