#pragma once

#include <QStringList>

namespace baton {

/// A host's registrable domain by the public suffix list, in ASCII: `example.co.uk` for `www.example.co.uk`.
/// Empty if it has none, as with a public suffix itself.
QString registrableDomain(const QString& host);

/// The site that a saved login counts a host under: its registrable domain, or else the bare host, as for an
/// IP address or `localhost`. It also takes a cookie's domain, a host with a port, and a web address. Empty
/// for anything else.
QString loginSiteOf(const QString& hostOrUrl);

/// Both lists in order, without duplicates or empty entries.
QStringList joined(QStringList sites, const QStringList& more);

} // namespace baton
