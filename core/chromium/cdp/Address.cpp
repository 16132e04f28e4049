#include "core/chromium/cdp/Address.h"

#include "core/net/Urls.h"

#include <QRegularExpression>

namespace baton::cdp {
namespace {

/// The socket writes these itself. AWS AgentCore's SDK, for one, hands them out among its signed headers.
bool isOfHandshake(const QString& header) {
    static const QRegularExpression own("^(host|upgrade|connection|sec-websocket-(key|version|extensions))$",
                                        QRegularExpression::CaseInsensitiveOption);
    return header.contains(own);
}

/// The same place, written as its Host header writes it, since a signature may cover that.
QUrl withHost(QUrl url, const QString& header) {
    const QUrl named("//" + header.trimmed());
    const int usualPort = url.scheme() == u"wss" ? 443 : 80;
    if (named.host() != url.host() || named.port(usualPort) != url.port(usualPort))
        throw Error::invalid("cdp_headers", "must have no Host but that of the WebSocket's address");
    url.setPort(named.port());
    return url;
}

void checkHeaders(const QMap<QString, QString>& headers) {
    static const QRegularExpression name(
        QRegularExpression::anchoredPattern(R"([-!#$%&'*+.^_`|~0-9A-Za-z]+)"));
    static const QRegularExpression control(R"([\x00-\x08\x0a-\x1f\x7f])");
    for (const auto& [key, value] : headers.asKeyValueRange())
        if (!name.match(key).hasMatch() || value.contains(control))
            throw Error::invalid("cdp_headers", "must hold valid header names, and values on one line");
}

} // namespace

Address Address::parse(const QString& url, const QMap<QString, QString>& headers) {
    const QString text = url.trimmed();
    const QUrl parsed = text.startsWith('/') ? QUrl::fromLocalFile(text) : QUrl(text);
    const bool isWeb = !parsed.host().isEmpty() && (parsed.scheme() == "http" || parsed.scheme() == "https" ||
                                                    Address{parsed}.isWebSocket());
    if (!parsed.isValid() || !(isWeb || (parsed.isLocalFile() && parsed.host().isEmpty())))
        throw Error::invalid("cdp_url",
                             "must be an http, https, ws or wss URL, such as http://127.0.0.1:9222, "
                             "or the whole path of a browser's DevToolsActivePort file");
    checkHeaders(headers);
    return {parsed.adjusted(QUrl::RemoveFragment), headers};
}

bool Address::mayHoldCredentials() const {
    static const QRegularExpression ownPath(
        QRegularExpression::anchoredPattern("(/json/version|/devtools/browser/[-0-9a-f]{36})?/?"));
    return !headers.isEmpty() || !url.userInfo().isEmpty() || url.hasQuery() ||
           !(url.isLocalFile() || ownPath.match(url.path()).hasMatch());
}

QNetworkRequest Address::request() const {
    QUrl target = url.adjusted(QUrl::RemoveUserInfo);
    // Qt would ask for "?key=K".
    if (target.path().isEmpty())
        target.setPath("/");
    QNetworkRequest request(target);
    if (!url.userInfo().isEmpty())
        request.setRawHeader("Authorization",
                             "Basic " + (url.userName() + ':' + url.password()).toUtf8().toBase64());
    for (const auto& [name, value] : headers.asKeyValueRange()) {
        const bool isHost = name.compare(u"host", Qt::CaseInsensitive) == 0;
        if (isHost && isWebSocket())
            request.setUrl(withHost(target, value));
        else if (isHost || !isOfHandshake(name))
            request.setRawHeader(name.toUtf8(), value.toUtf8());
    }
    // A redirect would carry the credentials to another host.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    return request;
}

Error Address::unreachable(const QString& reason) const {
    return {ErrorCode::BrowserUnreachable,
            QString("The browser at %1 cannot be reached: %2.").arg(siteOf(url.toString()), reason),
            "Check that it is running with --remote-debugging-port, and that the address is right."};
}

} // namespace baton::cdp
