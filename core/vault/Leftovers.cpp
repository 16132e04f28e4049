#include "core/vault/Leftovers.h"

#include "core/net/Domains.h"

#include <QSet>

namespace baton::vault {
namespace {

QStringList identityOf(const Cookie& cookie) {
    return {cookie.domain.toLower(), cookie.path, cookie.partitionKey, cookie.name};
}

/// The port that set it, or 0 if that is unknown. Applications on one host share its cookies.
int portOf(const Cookie& cookie) {
    // A cookie that a script's library has added gets its scheme's usual port.
    const int port = cookie.extra[u"sourcePort"].toInt();
    return port < 0 || port == 80 || port == 443 ? 0 : port;
}

} // namespace

std::vector<Cookie> leftoverCookies(std::vector<Cookie> held, const std::vector<Cookie>& login,
                                    const QStringList& othersSites) {
    QSet<QStringList> own;
    QHash<QString, QSet<int>> ports;
    for (const Cookie& cookie : login) {
        own << identityOf(cookie);
        ports[cookie.host().toLower()] << portOf(cookie);
    }
    std::erase_if(held, [&](const Cookie& cookie) {
        const QSet<int> known = ports.value(cookie.host().toLower());
        const bool sharesHostAndPort =
            !known.isEmpty() && (portOf(cookie) == 0 || known.contains(0) || known.contains(portOf(cookie)));
        return !sharesHostAndPort || own.contains(identityOf(cookie)) ||
               !(cookie.httpOnly || othersSites.contains(loginSiteOf(cookie.domain)));
    });
    return held;
}

} // namespace baton::vault
