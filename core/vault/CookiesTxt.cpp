#include "core/vault/CookiesTxt.h"

#include "core/types/Limits.h"
#include "core/vault/CookieRules.h"

#include <QRegularExpression>

namespace baton::vault {
namespace {

constexpr QLatin1String httpOnlyMark("#HttpOnly_");
enum Field { Domain, Subdomains, Path, Secure, Expiry, Name, Value, FieldCount };

/// No browser keeps a name or a value that starts or ends with a space.
QString withoutOuterSpaces(QStringView text) {
    while (text.startsWith(u' '))
        text = text.sliced(1);
    while (text.endsWith(u' '))
        text.chop(1);
    return text.toString();
}

Cookie readLine(QStringView line, int number) {
    const auto invalid = [number](const Message& problem) {
        return Error(ErrorCode::Validation,
                     Message("The state is not JSON, and line %1 is no line of a cookies.txt: %2.")
                         .arg(number)
                         .arg(problem),
                     {}, {{"line", number}});
    };
    // Editors add blanks at the end of a line, and strip the tab before an empty value.
    const qsizetype given = line.count(u'\t') + 1;
    while (line.endsWith(u' ') || line.endsWith(u'\t'))
        line.chop(1);
    const qsizetype count = line.count(u'\t') + 1;
    const bool httpOnly = line.startsWith(httpOnlyMark);
    if (count > FieldCount || given < Value)
        throw invalid(Message("it has %1 fields between tabs instead of 7").arg(count));
    QStringList fields = line.mid(httpOnly ? httpOnlyMark.size() : 0).toString().split('\t');
    fields.resize(FieldCount);
    for (QString& field : fields)
        field = withoutOuterSpaces(field);
    const auto flag = [&](Field field) {
        const QString text = fields[field].trimmed().toUpper();
        if (text != u"TRUE" && text != u"FALSE")
            throw invalid(Message("field %1 must be TRUE or FALSE").arg(field + 1));
        return text == u"TRUE";
    };

    const QString expiry = fields[Expiry].trimmed().remove('"');
    bool isNumber = true;
    const double seconds = expiry.isEmpty() ? 0 : expiry.toDouble(&isNumber);
    if (!isNumber || !qIsFinite(seconds))
        throw invalid(Message("field 5 must be a time in seconds since 1970"));
    Cookie cookie{.name = fields[Name],
                  .value = fields[Value],
                  .domain = scopedDomain(fields[Domain].trimmed(), flag(Subdomains)),
                  .path = fields[Path].isEmpty() ? "/" : fields[Path],
                  .expires = expiryOf(seconds),
                  .httpOnly = httpOnly,
                  .secure = flag(Secure)};
    if (std::max(cookie.domain.size(), cookie.path.size()) > limits::url)
        throw invalid(Message("fields 1 and 3 must be at most %1 characters").arg(limits::url));
    movePortOutOfDomain(cookie);
    return cookie;
}

/// Whether `plain` is the line that `writeCookiesTxt` puts before an HttpOnly cookie's own.
bool isPlainCopy(Cookie plain, const Cookie& marked) {
    return !std::exchange(plain.httpOnly, true) && plain == marked;
}

bool isLineEnd(QChar mark) {
    return mark == u'\n' || mark == u'\r';
}

} // namespace

bool startsWithCookieLine(QByteArrayView text) {
    static const QRegularExpression start(R"(^[^\t\n]*\t(TRUE|FALSE)\t)",
                                          QRegularExpression::CaseInsensitiveOption);
    return start.match(QString::fromUtf8(text.first(std::min(text.size(), 2 * limits::url)))).hasMatch();
}

std::vector<Cookie> readCookiesTxt(QStringView text) {
    std::vector<Cookie> cookies;
    // One line at a time: a list of them all could be many times the size of the text.
    for (int number = 1; !text.isEmpty(); ++number) {
        const QStringView line(text.begin(), std::find_if(text.begin(), text.end(), isLineEnd));
        text = text.sliced(line.size());
        text = text.mid(text.size() > 1 && text[0] == u'\r' && text[1] == u'\n' ? 2 : 1);
        const QStringView start = line.isEmpty() ? line : line.trimmed();
        if (start.isEmpty() || (start.startsWith(u'#') && !line.startsWith(httpOnlyMark)))
            continue;
        Cookie cookie = readLine(line, number);
        if (!cookies.empty() && isPlainCopy(cookies.back(), cookie))
            cookies.pop_back();
        cookies.push_back(std::move(cookie));
        checkCookieCount(std::ssize(cookies));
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
        // 0 would mean a session cookie.
        const double expiry = cookie.expires ? std::max(*cookie.expires, 1.0) : 0;
        const QString line =
            QStringList{cookie.domain,       flag(cookie.domain.startsWith('.')), cookie.path,
                        flag(cookie.secure), QString::number(expiry, 'f', 0),     cookie.name,
                        cookie.value}
                .join('\t');
        if (line.count('\t') != Value || line.contains('\n') || line.contains('\r'))
            throw Error(ErrorCode::Conflict,
                        "A cookie holds a tab or a line break, which cookies.txt cannot.",
                        "Export in the playwright format.");
        if (line.contains(u" \t") || line.contains(u"\t ") || line.endsWith(' '))
            throw Error(
                ErrorCode::Conflict,
                "A cookie has a field that starts or ends with a space, which cookies.txt cannot hold.",
                "Export in the playwright format.");
        if (line.startsWith('#') || line.contains(QChar::Null) || !line.isValidUtf16())
            throw Error(ErrorCode::Conflict,
                        "A cookie holds what is not text, or its domain starts with #, which cookies.txt "
                        "cannot hold.",
                        "Export in the playwright format.");
        // To wget a marked line is a comment. For those that know the mark, the later line replaces the
        // first.
        text += line + '\n';
        if (cookie.httpOnly)
            text += httpOnlyMark + line + '\n';
    }
    return text;
}

} // namespace baton::vault
