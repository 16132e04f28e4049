#include "core/client/Team.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Urls.h"
#include "core/vault/Keychain.h"

#include <QFile>
#include <QJsonDocument>

namespace baton::client::team {
namespace {

/// With the address in it, so that a changed file cannot send the token elsewhere.
QString entryOf(const Home& home, const QUrl& url) {
    return home.tag() + " team " + url.toString();
}

} // namespace

std::optional<BrokerAddress> remembered(const Home& home) {
    if (!QFile::exists(home.teamFile()))
        return std::nullopt;
    const QJsonObject file = json::parseObject(readFile(home.teamFile()), home.teamFile());
    return BrokerAddress{urlOf(file[u"url"].toString()), {}, file[u"fingerprint"].toString()};
}

Task<QString> tokenFor(Home home, QUrl url) {
    co_return co_await vault::readEntry(entryOf(home, url));
}

Task<> remember(Home home, BrokerAddress address) {
    const auto before = remembered(home);
    co_await vault::writeEntry(entryOf(home, address.url), address.token);
    writePrivateFile(home.teamFile(), QJsonDocument(json::object("url", address.url.toString(), "fingerprint",
                                                                 address.fingerprint))
                                          .toJson());
    if (before && before->url != address.url)
        co_await vault::removeEntry(entryOf(home, before->url)).settled();
}

Task<> forget(Home home) {
    const auto before = remembered(home);
    QFile::remove(home.teamFile());
    if (before)
        co_await vault::removeEntry(entryOf(home, before->url));
}

QUrl urlOf(const QString& typed) {
    const QString text = typed.trimmed();
    const QUrl url(webOriginOf(text.contains(u"://") ? text : "https://" + text));
    if (url.isEmpty())
        throw Error(ErrorCode::Validation, "The address must be such as baton.example.com:7420.");
    if (url.scheme() == u"http" && !isLoopback(url.host()))
        throw Error(ErrorCode::Validation, "The address must be https, because passwords pass through it.");
    return url;
}

} // namespace baton::client::team
