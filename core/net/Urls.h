#pragma once

#include <QString>

namespace baton {

/// The URL as logs and history may keep it: no userinfo, `;parameters`, query, fragment or inline content,
/// and `***` for each path segment that looks like a token. The result may no longer lead to the page.
QString withoutSecrets(const QString& url);

/// The host, with its port if it has one, in ASCII so that a look-alike name shows as what it is.
QString siteOf(const QString& url);

/// The origin of an http or https URL, as a browser writes it. Empty for anything else.
QString webOriginOf(const QString& url);

/// Whether the whole text matches a pattern in which `*` stands for anything.
bool globMatches(QStringView text, const QString& pattern);

/// Whether a host name or address, without brackets, means this machine.
bool isLoopback(const QString& host);

/// Matches a URL against a pattern. Without `*` the pattern is a substring; with it, a glob over the
/// whole URL. One that starts with a single `/` is matched against the path instead. The query and fragment
/// count only if the pattern has a `?` or a `#`.
bool urlMatches(const QString& url, const QString& pattern);

} // namespace baton
