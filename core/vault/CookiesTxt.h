#pragma once

#include "core/vault/StorageState.h"

/// Netscape's cookies.txt, as curl, wget and yt-dlp use it.
namespace baton::vault {

/// Whether a text starts with a cookie's line. The bracket of an IPv6 address can make one look like JSON.
bool startsWithCookieLine(QByteArrayView text);

std::vector<Cookie> readCookiesTxt(QStringView text);
/// Throws for a cookie that would not be read back as it is.
QString writeCookiesTxt(const std::vector<Cookie>& cookies);

} // namespace baton::vault
