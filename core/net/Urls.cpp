#include "core/net/Urls.h"

#include "core/net/UrlMasking.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton {
namespace {

qsizetype startOfQuery(const QString& url) {
    static const QRegularExpression mark("[?#]");
    return url.indexOf(mark);
}

QString hostAndPathOf(const QString& url) {
    // By pattern, because Chromium visits URLs that QUrl calls invalid.
    static const QRegularExpression userInfo("^([^/]*//)[^/]*@");
    static const QRegularExpression inlineContent("^(data|javascript):.*",
                                                  QRegularExpression::DotMatchesEverythingOption);
    return url.left(startOfQuery(url)).replace(inlineContent, "\\1:").replace(userInfo, "\\1");
}

} // namespace

// Greedy and without backtracking, so that no pattern can make it slow.
bool globMatches(QStringView text, const QString& pattern) {
    // To Qt, a null view does not even start with nothing.
    if (text.isNull())
        text = u"";
    const QStringList parts = pattern.split('*');
    if (parts.size() == 1)
        return text == pattern;
    if (!text.startsWith(parts.first()))
        return false;
    text = text.mid(parts.first().size());
    for (qsizetype i = 1; i < parts.size() - 1; ++i) {
        const auto at = text.indexOf(parts[i]);
        if (at < 0)
            return false;
        text = text.mid(at + parts[i].size());
    }
    return text.endsWith(parts.last());
}

QString webOriginOf(const QString& url) {
    QUrl origin(url.section("://", 0, 0) + "://" + siteOf(url));
    if (!origin.isValid() || origin.host().isEmpty() ||
        (origin.scheme() != u"http" && origin.scheme() != u"https"))
        return {};
    if (origin.port() == (origin.scheme() == u"http" ? 80 : 443))
        origin.setPort(-1);
    return origin.toEncoded();
}

QString withoutSecrets(const QString& url) {
    return withMaskedTokens(hostAndPathOf(url));
}

QString siteOf(const QString& url) {
    return hostAndPathOf(url).section("://", 1).section('/', 0, 0);
}

bool isLoopback(const QString& host) {
    static const QRegularExpression loopback(
        QRegularExpression::anchoredPattern(R"(localhost|127(\.\d{1,3}){3}|::1)"),
        QRegularExpression::CaseInsensitiveOption);
    return loopback.match(host).hasMatch();
}

bool urlMatches(const QString& url, const QString& pattern) {
    const QString subject = startOfQuery(pattern) >= 0 ? url : url.left(startOfQuery(url));
    if (!pattern.startsWith('/') || pattern.startsWith(u"//"))
        return pattern.contains('*') ? globMatches(subject, pattern) : subject.contains(pattern);

    static const QRegularExpression upToPath("^[^/?#]*//[^/?#]*");
    const auto start = upToPath.match(subject);
    const QString path = start.hasMatch() ? subject.mid(start.capturedEnd()) : QString();
    if (pattern.contains('*'))
        return globMatches(path, pattern);
    // It must start in the path, and not in a query such as "?next=/dashboard".
    const qsizetype found = path.indexOf(pattern);
    return found >= 0 && startOfQuery(path.left(found)) < 0;
}

} // namespace baton
