#include "core/net/Domains.h"

#include "core/net/Urls.h"

#include <QHostAddress>
#include <QUrl>

#include <libpsl.h>

#include <memory>

namespace baton {

QString registrableDomain(const QString& host) {
    static const std::unique_ptr<psl_ctx_t, decltype(&psl_free)> suffixes(psl_latest(nullptr), psl_free);
    const QByteArray name = host.toLatin1();
    return QString::fromLatin1(psl_registrable_domain(suffixes.get(), name.constData()));
}

QString loginSiteOf(const QString& hostOrUrl) {
    const QString given = hostOrUrl.trimmed();
    const QString bare = given.startsWith('.') ? given.mid(1) : given;
    const QUrl origin(webOriginOf(given.contains(u"://") ? given : "http://" + bare));
    QString host = origin.host(QUrl::FullyEncoded);
    if (host.contains(':'))
        return '[' + host + ']';
    // The list does not know names that end in a dot.
    if (host.endsWith('.'))
        host.chop(1);
    const QString domain = QHostAddress(host).isNull() ? registrableDomain(host) : QString();
    return domain.isEmpty() ? host : domain;
}

QStringList joined(QStringList sites, const QStringList& more) {
    sites << more;
    sites.removeDuplicates();
    sites.removeAll(QString());
    return sites;
}

} // namespace baton
