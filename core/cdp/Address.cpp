#include "core/cdp/Address.h"

#include "core/base/Language.h"
#include "core/base/Limits.h"
#include "core/base/Ownership.h"
#include "core/base/Urls.h"

#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>

namespace baton::cdp {
namespace {

bool isWebSocket(const QUrl& url) {
    return url.scheme() == "ws" || url.scheme() == "wss";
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
    const QUrl parsed(url.trimmed());
    const bool isHttp = parsed.scheme() == "http" || parsed.scheme() == "https";
    if (!parsed.isValid() || parsed.host().isEmpty() || !(isHttp || isWebSocket(parsed)))
        throw Error::invalid("cdp_url",
                             "must be an http, https, ws or wss URL, such as http://127.0.0.1:9222");
    checkHeaders(headers);
    return {parsed.adjusted(QUrl::RemoveFragment), headers};
}

bool Address::mayHoldCredentials() const {
    static const QRegularExpression ownPath(
        QRegularExpression::anchoredPattern("(/json/version|/devtools/browser/[-0-9a-f]{36})?/?"));
    return !headers.isEmpty() || !url.userInfo().isEmpty() || url.hasQuery() ||
           !ownPath.match(url.path()).hasMatch();
}

QNetworkRequest Address::request() const {
    QNetworkRequest request(url.adjusted(QUrl::RemoveUserInfo));
    if (!url.userInfo().isEmpty())
        request.setRawHeader("Authorization",
                             "Basic " + (url.userName() + ':' + url.password()).toUtf8().toBase64());
    for (const auto& [name, value] : headers.asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());
    // A redirect would carry the credentials to another host.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    return request;
}

Error Address::unreachable(const QString& reason) const {
    return {ErrorCode::BrowserUnreachable,
            QString("The browser at %1 cannot be reached: %2.").arg(siteOf(url.toString()), reason),
            "Check that it is running with --remote-debugging-port, and that the address is right."};
}

Task<Address> discover(QNetworkAccessManager* network, Address address) {
    if (isWebSocket(address.url))
        co_return address;

    Address version = address;
    static const QRegularExpression ending("(/json/version)?/?$");
    const QString path = address.url.path();
    version.url.setPath(path.left(path.indexOf(ending)) + "/json/version");
    const LaterPtr<QNetworkReply> reply(network->get(version.request()));
    const Deferred<> finished;
    QObject::connect(reply.get(), &QNetworkReply::finished, reply.get(), [finished] { finished.resolve(); });
    QObject::connect(
        reply.get(), &QNetworkReply::downloadProgress, reply.get(), [finished, address](qint64 size) {
            if (size > limits::httpBody)
                finished.reject(address.unreachable(phrase("its /json/version is not a browser's")));
        });
    co_await finished.rejectAfter(connectTimeout, address.unreachable(phrase("it does not answer")));

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    // Qt's text for an HTTP error quotes the whole URL.
    if (status != 200)
        throw address.unreachable(status == 0 ? reply->errorString()
                                              : QString("/json/version answered HTTP %1").arg(status));
    const QJsonObject answer = QJsonDocument::fromJson(reply->readAll()).object();
    QUrl socket(answer["webSocketDebuggerUrl"].toString());
    if (!isWebSocket(socket))
        throw address.unreachable(phrase("its /json/version names no WebSocket"));
    if (socket.host() == address.url.host() && socket.userInfo().isEmpty())
        socket.setUserInfo(address.url.userInfo());
    address.url = socket;
    co_return address;
}

} // namespace baton::cdp
