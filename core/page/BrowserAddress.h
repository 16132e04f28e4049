#pragma once

#include "core/errors/Error.h"

#include <QMap>
#include <QUrl>

namespace baton::page {

/// Where somebody else's browser listens, or the `file:` that says so. The URL and the headers may both hold
/// credentials.
struct BrowserAddress {
    /// What the APIs call the two parts, for errors.
    static constexpr auto urlField = "cdp_url";
    static constexpr auto headersField = "cdp_headers";

    QUrl url;
    QMap<QString, QString> headers;
    /// The browser may leave the handshake unanswered until a person has agreed to it.
    bool mayAskConsent = false;

    /// Throws an error that names the field.
    static BrowserAddress parse(const QString& url, const QMap<QString, QString>& headers = {});

    bool operator==(const BrowserAddress&) const = default;

    bool isWebSocket() const { return url.scheme() == u"ws" || url.scheme() == u"wss"; }
    /// Only Chromium's own path names one browser. A hosted service may give each connection its own.
    bool namesOneBrowser() const { return url.path().startsWith(u"/devtools/browser"); }
    /// False only for the forms that Chromium itself uses. A hosted service may put a key anywhere else.
    bool mayHoldCredentials() const;
};

} // namespace baton::page
