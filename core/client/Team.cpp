#include "core/client/Team.h"

#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/platform/Files.h"
#include "core/platform/Random.h"
#include "core/vault/Keychain.h"

#include <QFile>
#include <QJsonDocument>

namespace baton::client::team {
namespace {

/// With the address in it, so that a changed file cannot send the token elsewhere. Each token has its own
/// `tokenId`, so that an earlier one in another keychain is never taken for it.
QString entryOf(const Home& home, const QUrl& url, const QString& tokenId) {
    return (home.tag() + " team " + url.toString() + ' ' + tokenId).trimmed();
}

QJsonObject teamFileOf(const Home& home) {
    return json::parseObject(readFile(home.teamFile()), Message::verbatim(home.teamFile()));
}

} // namespace

std::optional<BrokerAddress> remembered(const Home& home) {
    if (!QFile::exists(home.teamFile()))
        return std::nullopt;
    const QJsonObject file = teamFileOf(home);
    return BrokerAddress{urlOf(file[u"url"].toString()), {}, file[u"fingerprint"].toString()};
}

QString tokenEntry(const Home& home) {
    const auto address = remembered(home);
    return address ? entryOf(home, address->url, teamFileOf(home).value(u"token_id").toString()) : QString();
}

Task<QString> tokenFor(Home home, QUrl url) {
    const QString entry = entryOf(home, url, teamFileOf(home).value(u"token_id").toString());
    co_return co_await vault::readEntry(home, entry);
}

Task<> remember(Home home, BrokerAddress address) {
    const QString before = tokenEntry(home);
    const QString tokenId = randomId("token");
    co_await vault::addEntry(home, entryOf(home, address.url, tokenId), address.token);
    const QJsonObject file =
        json::object("url", address.url.toString(), "fingerprint", address.fingerprint, "token_id", tokenId);
    writePrivateFile(home.teamFile(), QJsonDocument(file).toJson());
    if (!before.isEmpty())
        co_await vault::removeEntry(home, before).settled();
}

Task<> forget(Home home) {
    const QString before = tokenEntry(home);
    QFile::remove(home.teamFile());
    if (!before.isEmpty())
        co_await vault::removeEntry(home, before);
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
