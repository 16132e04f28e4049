#pragma once

#include "core/base/Async.h"

#include <QMap>
#include <QNetworkRequest>
#include <QUrl>

class QNetworkAccessManager;

namespace baton::cdp {

/// Where somebody else's browser listens. Both parts may hold credentials.
struct Address {
    QUrl url;
    QMap<QString, QString> headers;

    /// Throws an error that names `cdp_url` or `cdp_headers`.
    static Address parse(const QString& url, const QMap<QString, QString>& headers = {});

    bool operator==(const Address&) const = default;

    /// False only for the forms that Chromium itself uses. A host may hide a key anywhere else.
    bool mayHoldCredentials() const;
    QNetworkRequest request() const;
    Error unreachable(const QString& reason) const;
};

inline constexpr Duration connectTimeout = 10s;

/// The WebSocket address behind an HTTP one, by `/json/version`. A WebSocket address stays as it is.
Task<Address> discover(QNetworkAccessManager* network, Address address);

} // namespace baton::cdp
