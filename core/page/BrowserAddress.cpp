#include "core/page/BrowserAddress.h"

#include <QRegularExpression>

namespace baton::page {
namespace {

void checkHeaders(const QMap<QString, QString>& headers) {
    static const QRegularExpression name(
        QRegularExpression::anchoredPattern(R"([-!#$%&'*+.^_`|~0-9A-Za-z]+)"));
    static const QRegularExpression control(R"([\x00-\x08\x0a-\x1f\x7f])");
    for (const auto& [key, value] : headers.asKeyValueRange())
        if (!name.match(key).hasMatch() || value.contains(control))
            throw Error::invalid(BrowserAddress::headersField,
                                 "must hold valid header names, and values on one line");
}

} // namespace

BrowserAddress BrowserAddress::parse(const QString& url, const QMap<QString, QString>& headers) {
    const QString text = url.trimmed();
    const QUrl parsed = text.startsWith('/') ? QUrl::fromLocalFile(text) : QUrl(text);
    const bool isWeb = !parsed.host().isEmpty() && (parsed.scheme() == "http" || parsed.scheme() == "https" ||
                                                    BrowserAddress{parsed}.isWebSocket());
    if (!parsed.isValid() || !(isWeb || (parsed.isLocalFile() && parsed.host().isEmpty())))
        throw Error::invalid(urlField,
                             "must be an http, https, ws or wss URL, such as http://127.0.0.1:9222, "
                             "or the whole path of a browser's DevToolsActivePort file");
    checkHeaders(headers);
    return {parsed.adjusted(QUrl::RemoveFragment), headers};
}

bool BrowserAddress::mayHoldCredentials() const {
    static const QRegularExpression ownPath(
        QRegularExpression::anchoredPattern("(/json/version|/devtools/browser/[-0-9a-f]{36})?/?"));
    return !headers.isEmpty() || !url.userInfo().isEmpty() || url.hasQuery() ||
           !(url.isLocalFile() || ownPath.match(url.path()).hasMatch());
}

} // namespace baton::page
