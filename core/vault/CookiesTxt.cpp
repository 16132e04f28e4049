#include "core/vault/CookiesTxt.h"

#include "core/base/Error.h"

#include <QRegularExpression>

namespace baton::vault {
namespace {

constexpr QLatin1String httpOnlyMark("#HttpOnly_");
enum Field { Domain, Subdomains, Path, Secure, Expiry, Name, Value, FieldCount };

Cookie readLine(const QString& line, int number) {
    const auto invalid = [number](const QString& problem) {
        return Error(ErrorCode::Validation,
                     QString("The state is not JSON, and line %1 is no line of a cookies.txt: %2.")
                         .arg(number)
                         .arg(problem),
                     {}, {{"line", number}});
    };
    const bool httpOnly = line.startsWith(httpOnlyMark);
    QStringList fields = line.mid(httpOnly ? httpOnlyMark.size() : 0).split('\t');
    // Editors strip the tab before an empty value.
    if (fields.size() == Value)
        fields.append(QString());
    if (fields.size() != FieldCount)
        throw invalid(QString("it has %1 fields between tabs instead of 7").arg(fields.size()));
    const auto flag = [&](Field field) {
        const QString text = fields[field].trimmed().toUpper();
        if (text != u"TRUE" && text != u"FALSE")
            throw invalid(QString("field %1 must be TRUE or FALSE").arg(field + 1));
        return text == u"TRUE";
    };

    const QString expiry = fields[Expiry].trimmed().remove('"');
    bool isNumber = true;
    const double seconds = expiry.isEmpty() ? 0 : expiry.toDouble(&isNumber);
    if (!isNumber || !qIsFinite(seconds))
        throw invalid("field 5 must be a time in seconds since 1970");
    Cookie cookie{.name = fields[Name],
                  .value = fields[Value],
                  .domain = fields[Domain].trimmed(),
                  .path = fields[Path],
                  .expires = seconds > 0 ? std::optional(seconds) : std::nullopt,
                  .httpOnly = httpOnly,
                  .secure = flag(Secure)};
    cookie.domain = (flag(Subdomains) ? "." : "") + cookie.host();
    return cookie;
}

} // namespace

std::vector<Cookie> readCookiesTxt(const QString& text) {
    static const QRegularExpression lineEnd("\r\n?|\n");
    std::vector<Cookie> cookies;
    int number = 0;
    for (const QString& line : text.split(lineEnd)) {
        ++number;
        const QString start = line.trimmed();
        if (line.startsWith(httpOnlyMark) || !(start.isEmpty() || start.startsWith('#')))
            cookies.push_back(readLine(line, number));
    }
    if (cookies.empty())
        throw Error(ErrorCode::Validation,
                    "The state is empty: it has no JSON, and no line of a cookies.txt.");
    return cookies;
}

QString writeCookiesTxt(const std::vector<Cookie>& cookies) {
    const auto flag = [](bool on) { return on ? "TRUE" : "FALSE"; };
    QString text = "# Netscape HTTP Cookie File\n";
    for (const Cookie& cookie : cookies) {
        const QString line = QStringList{cookie.domain,
                                         flag(cookie.domain.startsWith('.')),
                                         cookie.path,
                                         flag(cookie.secure),
                                         QString::number(cookie.expires.value_or(0), 'f', 0),
                                         cookie.name,
                                         cookie.value}
                                 .join('\t');
        if (line.count('\t') != Value || line.contains('\n') || line.contains('\r'))
            throw Error(ErrorCode::Conflict,
                        "A cookie holds a tab or a line break, which cookies.txt cannot.",
                        "Export in the playwright format.");
        text += (cookie.httpOnly ? httpOnlyMark : QLatin1String()) + line + '\n';
    }
    return text;
}

} // namespace baton::vault
