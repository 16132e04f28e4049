#include "core/chromium/cdp/Discovery.h"

#include "core/errors/Language.h"
#include "core/types/Limits.h"
#include "core/async/Ownership.h"
#include "core/net/Urls.h"

#include <QFileInfo>
#include <QHostAddress>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QUrlQuery>

namespace baton::cdp {
namespace {

constexpr auto activePortFile = "DevToolsActivePort";

/// `socket` as `asked` has named it, with what it takes to get in there.
QUrl reachedAs(QUrl socket, const QUrl& asked) {
    const bool isSecure = asked.scheme() == u"https";
    // A server in a container names the address that it listens on.
    if (const QHostAddress host(socket.host());
        host == QHostAddress::AnyIPv4 || host == QHostAddress::AnyIPv6) {
        socket.setHost(asked.host());
        socket.setPort(asked.port());
    }
    if (socket.host() != asked.host())
        return socket;
    // One behind a proxy does not know of its TLS, and the credentials must not go without.
    if (isSecure)
        socket.setScheme("wss");
    if (socket.userInfo().isEmpty())
        socket.setUserInfo(asked.userInfo());
    const QUrlQuery named(socket);
    QStringList query = socket.query(QUrl::FullyEncoded).split('&', Qt::SkipEmptyParts);
    for (const QString& item : asked.query(QUrl::FullyEncoded).split('&', Qt::SkipEmptyParts))
        if (!named.hasQueryItem(item.section('=', 0, 0)))
            query << item;
    if (!query.isEmpty())
        socket.setQuery(query.join('&'));
    return socket;
}

} // namespace

Address readActivePort(const QString& path) {
    const QFileInfo given(QFileInfo(path).isDir() ? path + '/' + activePortFile : path);
    QFile file(given.filePath());
    const bool isOpen =
        given.fileName() == activePortFile && given.isFile() && file.open(QIODevice::ReadOnly);
    static const QRegularExpression content(R"(^(\d{1,5})\s+(/devtools/browser/[-\w]+)\s*$)");
    const auto found = content.match(isOpen ? QString(file.read(limits::kibibyte)) : QString());
    if (!found.hasMatch())
        throw Error(
            ErrorCode::Validation, R"("cdp_url" leads to no DevToolsActivePort file of a browser.)",
            "Turn on chrome://inspect/#remote-debugging, and name the folder of that browser's profiles.",
            {{"field", "cdp_url"}});
    return Address::parse("ws://127.0.0.1:" + found.captured(1) + found.captured(2));
}

Task<Address> discover(QNetworkAccessManager* network, Address address) {
    const bool isLocal = isLoopback(address.url.host());
    if (address.isWebSocket()) {
        address.mayAskConsent = isLocal && address.namesOneBrowser();
        co_return address;
    }

    Address version = address;
    static const QRegularExpression ending("(/json/version)?/?$");
    const QString base = address.url.path().left(address.url.path().indexOf(ending));
    version.url.setPath(base + "/json/version");
    QNetworkRequest request = version.request();
    // One that was kept could have died unnoticed by the next time.
    request.setRawHeader("Connection", "close");
    const LaterPtr<QNetworkReply> reply(network->get(request));
    const Deferred<> finished;
    QObject::connect(reply.get(), &QNetworkReply::finished, reply.get(), [finished] { finished.resolve(); });
    QObject::connect(
        reply.get(), &QNetworkReply::downloadProgress, reply.get(), [finished, address](qint64 size) {
            if (size > limits::httpBody)
                finished.reject(address.unreachable(phrase("its /json/version is not a browser's")));
        });
    co_await finished.rejectAfter(connectTimeout, address.unreachable(phrase("it does not answer")));

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    // A browser that asks for consent serves nothing but its socket, for which it wants no id.
    if (status == 404 && isLocal && base.isEmpty() && reply->bytesAvailable() == 0) {
        address.url.setScheme(address.url.scheme().replace("http", "ws"));
        address.url.setPath("/devtools/browser");
        address.mayAskConsent = true;
        co_return address;
    }
    // Qt's text for an HTTP error quotes the whole URL.
    if (status != 200)
        throw address.unreachable(status == 0 ? reply->errorString()
                                              : QString("/json/version answered HTTP %1").arg(status));
    const QJsonObject answer = QJsonDocument::fromJson(reply->readAll()).object();
    const Address named{QUrl(answer["webSocketDebuggerUrl"].toString())};
    if (!named.isWebSocket())
        throw address.unreachable(phrase("its /json/version names no WebSocket"));
    address.url = reachedAs(named.url, address.url);
    co_return address;
}

} // namespace baton::cdp
