#pragma once

#include "core/async/Task.h"

#include <QMap>
#include <QNetworkRequest>
#include <QUrl>

namespace baton::cdp {

/// Where somebody else's browser listens, or the `file:` that says so. Both parts may hold credentials.
struct Address {
    QUrl url;
    QMap<QString, QString> headers;
    /// The browser may leave the handshake unanswered until a person has agreed to it.
    bool mayAskConsent = false;

    /// Throws an error that names `cdp_url` or `cdp_headers`.
    static Address parse(const QString& url, const QMap<QString, QString>& headers = {});

    bool operator==(const Address&) const = default;

    bool isWebSocket() const { return url.scheme() == u"ws" || url.scheme() == u"wss"; }
    /// Only Chromium's own path does. At a hosted service's address, each connection may get its own.
    bool namesOneBrowser() const { return url.path().startsWith(u"/devtools/browser"); }
    /// False only for the forms that Chromium itself uses. A host may hide a key anywhere else.
    bool mayHoldCredentials() const;
    QNetworkRequest request() const;
    Error unreachable(const QString& reason) const;
};

inline constexpr Duration connectTimeout = 10s;
inline constexpr Duration consentTimeout = 2min;

} // namespace baton::cdp
