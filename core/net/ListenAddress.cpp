#include "core/net/ListenAddress.h"

#include "core/errors/Error.h"

#include <QHostAddress>
#include <QUrl>

namespace baton {

ListenAddress ListenAddress::parse(const QString& text, const QString& field) {
    const QUrl url("//" + text.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.port() < 0 || !url.path().isEmpty())
        throw Error::invalid(field, "must be HOST:PORT, such as 127.0.0.1:7420");
    if (url.host() != u"localhost" && QHostAddress(url.host()).isNull())
        throw Error::invalid(
            field, "must have an IP address as its host, such as 0.0.0.0 for all of this machine's");
    return {url.host() == "localhost" ? "127.0.0.1" : url.host(), static_cast<quint16>(url.port())};
}

QString ListenAddress::toString() const {
    return QString(host.contains(':') ? "[%1]:%2" : "%1:%2").arg(host).arg(port);
}

} // namespace baton
