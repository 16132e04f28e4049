#pragma once

#include <QString>

namespace baton {

/// The URL as logs and history may keep it: no userinfo, query or fragment, and no inline content.
QString withoutSecrets(const QString& url);

/// The host, with its port if it has one, in ASCII so that a look-alike name shows as what it is.
QString siteOf(const QString& url);

/// Whether a host name or address, without brackets, means this machine.
bool isLoopback(const QString& host);

/// Matches a URL against a pattern. Without `*` the pattern is a substring; with it, a glob over the
/// whole URL. The query and fragment count only if the pattern has a `?` or a `#`.
bool urlMatches(const QString& url, const QString& pattern);

} // namespace baton
