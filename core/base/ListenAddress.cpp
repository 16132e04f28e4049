#include "core/base/ListenAddress.h"

#include "core/base/Error.h"
#include "core/base/Urls.h"

#include <QUrl>

namespace baton {

ListenAddress ListenAddress::parse(const QString& text, const QString& field) {
    const QUrl url("//" + text.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.port() < 0 || !url.path().isEmpty())
        throw Error::invalid(field, "must be HOST:PORT, such as 127.0.0.1:7420");
    if (!isLoopback(url.host()))
        throw Error::invalid(field, "must be a loopback address, because the broker has no TLS and passwords "
                                    "pass through it. Reach it from another machine through an SSH tunnel");
    return {url.host() == "localhost" ? "127.0.0.1" : url.host(), static_cast<quint16>(url.port())};
}

QString ListenAddress::toString() const {
    return QString(host.contains(':') ? "[%1]:%2" : "%1:%2").arg(host).arg(port);
}

} // namespace baton
