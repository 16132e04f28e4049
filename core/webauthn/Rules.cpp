#include "core/webauthn/Rules.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"

#include <QHostAddress>
#include <QUrl>

namespace baton::webauthn {
namespace {

using protocol::Protection;
using protocol::Wish;

constexpr qsizetype longestText = 16384;
constexpr std::size_t longestList = 256;
constexpr qsizetype longestUserId = 64;

bool isOrigin(const QString& text) {
    return !text.isEmpty() && webOriginOf(text) == text;
}

/// HTML's "is a registrable domain suffix of or is equal to".
bool belongsTo(const QString& host, const QString& rpId) {
    if (rpId == host)
        return true;
    if (!host.endsWith('.' + rpId) || host.endsWith(u".."))
        return false;
    // The list does not know names that end in a dot.
    if (host.endsWith('.'))
        return !rpId.isEmpty() && belongsTo(host.chopped(1), rpId.chopped(1));
    const QString registrable = registrableDomain(host);
    return !registrable.isEmpty() && rpId.size() >= registrable.size();
}

bool isTooLarge(const protocol::KeyRequest& request) {
    const auto isLong = [](const QString& text) { return text.size() > longestText; };
    return std::max(request.credentials.size(), request.algorithms.size()) > longestList ||
           std::ranges::any_of(request.credentials, isLong) ||
           std::ranges::any_of(std::array{request.challenge, request.rpName, request.userId, request.userName,
                                          request.userDisplayName},
                               isLong);
}

/// As Chromium judges it.
bool isProtectionConsistent(const protocol::KeyRequest& request) {
    switch (request.protection) {
    case Protection::Unspecified: return !request.enforcesProtection;
    case Protection::Optional: return !request.enforcesProtection && request.residentKey != Wish::Discouraged;
    case Protection::OptionalWithId: return true;
    case Protection::Required: return request.verification == Wish::Required;
    }
    return false;
}

} // namespace

std::optional<Refusal> refusalOf(const protocol::KeyRequest& request) {
    const QUrl url(request.origin);
    const QString host = url.host(QUrl::FullyEncoded);
    const bool isLocal = host == u"localhost" || host.endsWith(u".localhost");
    if (!isOrigin(request.origin) || (url.scheme() != u"https" && !isLocal) ||
        (!request.topOrigin.isEmpty() && !isOrigin(request.topOrigin)))
        return Refusal{"NotAllowedError", "The origin is not a secure one."};
    if (!QHostAddress(host).isNull())
        return Refusal{"SecurityError", "The origin has an address, and no domain."};
    if (!belongsTo(host, request.rpId))
        return Refusal{"SecurityError",
                       "The relying party is neither the origin's domain nor a parent of it."};
    if (isTooLarge(request))
        return Refusal{"NotSupportedError",
                       Message("A list has more than %1 entries, or a value more than %2 "
                               "characters.")
                           .arg(longestList)
                           .arg(longestText)};
    if (const qsizetype size = bytesOf(request.userId).size();
        request.creates && (size == 0 || size > longestUserId))
        return Refusal{"TypeError", "The user's id must have 1 to 64 bytes."};
    if (request.creates && !isProtectionConsistent(request))
        return Refusal{"NotSupportedError", "The protection policy does not fit the other options."};
    return std::nullopt;
}

Protection protectionOf(const protocol::KeyRequest& request, bool verifies) {
    if (request.protection != Protection::Unspecified || !verifies ||
        request.residentKey == Wish::Discouraged)
        return request.protection;
    // Such a site takes a sign-in with no PIN, so whoever found the key could make one.
    const bool isExposed = request.residentKey == Wish::Required && request.verification == Wish::Preferred;
    return isExposed ? Protection::Required : Protection::OptionalWithId;
}

QByteArray clientDataOf(const protocol::KeyRequest& request) {
    // In the specification's order, since a site may compare bytes. No value has anything to escape.
    const QString framing = request.topOrigin.isEmpty()
                                ? QString("false")
                                : QString(R"(true,"topOrigin":"%1")").arg(request.topOrigin);
    return QString(R"({"type":"webauthn.%1","challenge":"%2","origin":"%3","crossOrigin":%4})")
        .arg(request.creates ? "create" : "get", textOf(bytesOf(request.challenge)), request.origin, framing)
        .toUtf8();
}

QByteArray bytesOf(const QString& base64url) {
    return QByteArray::fromBase64(base64url.toLatin1(), QByteArray::Base64UrlEncoding);
}

QString textOf(const QByteArray& bytes) {
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

} // namespace baton::webauthn
