#include "core/broker/NavigationGuard.h"

#include "core/errors/Error.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton::broker {

QString allowedUrl(const QString& typed, const Settings& settings) {
    // What follows the colon of "localhost:3000" is a port, so that is no scheme.
    static const QRegularExpression scheme(R"(^[A-Za-z][-+.A-Za-z0-9]*:(?!\d+([/?#]|$)))");
    const QString text = typed.trimmed();
    const bool hasScheme = scheme.match(text).hasMatch();
    QUrl url(hasScheme ? text : "https://" + text);
    if (!hasScheme && isLoopback(url.host()))
        url.setScheme("http");

    if (url.scheme() == "file" && !settings.allowFileUrls)
        throw Error(ErrorCode::Forbidden, "file: addresses would open the broker's own files.",
                    "Set \"allow_file_urls\" in settings.json to allow them.", {{"field", "url"}});
    const bool isWeb = (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty();
    if (!url.isValid() || text.size() > limits::url ||
        !(isWeb || url.scheme() == "file" || text == "about:blank"))
        throw Error::invalid("url", "must be a web address, such as https://example.com");
    return url.toEncoded();
}

} // namespace baton::broker
