#include "core/net/UrlMasking.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton {
namespace {

constexpr qsizetype shortestToken = 12;

/// Counts the places where one run of letters and digits changes as no word does: between a letter and a
/// digit, or to capitals that start no word.
int jumpsIn(const QString& run) {
    static const QRegularExpression piece(R"([A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+)");
    static const QRegularExpression word("^[A-Z][a-z]*[aeiouy]|^[AEIOU][a-z]");
    int jumps = 0;
    for (const QRegularExpressionMatch& each : piece.globalMatch(run))
        if (each.capturedStart() > 0 &&
            (run[each.capturedStart() - 1].isDigit() || !each.captured().contains(word)))
            ++jumps;
    return jumps;
}

/// Such as the code in `/reset/k3v9qa` or `/verify-email/482913`, which is too short to tell by itself.
bool isCodeAfter(const QString& previous, const QString& segment) {
    static const QRegularExpression purpose(
        "reset|token|verif|confirm|activat|invit|magic|recover|unlock|unsubscribe|password|secret|\\botp\\b",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression code(R"(^(?=.*\d).*[A-Za-z0-9]{6}|[A-Za-z0-9]{16})");
    return previous.contains(purpose) && segment.contains(code);
}

} // namespace

bool looksLikeToken(const QString& text) {
    static const QRegularExpression certain(
        R"([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16}|(?=[a-z]*\d)[a-z0-9]{24}|[a-z]{32})",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression run("[A-Za-z0-9]+");
    if (text.size() < shortestToken)
        return false;
    if (text.contains(certain))
        return true;
    qsizetype length = 0;
    qsizetype jumps = 0;
    for (const QRegularExpressionMatch& each : run.globalMatch(text)) {
        const int its = jumpsIn(each.captured());
        if (each.capturedLength() >= shortestToken && its >= (each.capturedLength() >= 16 ? 3 : 4))
            return true;
        length += each.capturedLength();
        jumps += its;
    }
    // In base64, or in groups, a token has short runs.
    return length >= shortestToken && jumps >= 5 && jumps * 4 >= length;
}

QString withMaskedSegments(const QString& url, const std::function<bool(const QString&)>& isSecret) {
    static const QRegularExpression beforePath("^[^/]*//[^/]*/");
    const qsizetype start = beforePath.match(url).capturedEnd();
    if (start < 0)
        return url;
    QStringList segments = url.sliced(start).split('/');
    for (QString& segment : segments) {
        segment = segment.section(';', 0, 0);
        if (isSecret(QUrl::fromPercentEncoding(segment.toUtf8())))
            segment = "***";
    }
    return url.first(start) + segments.join('/');
}

QString withMaskedTokens(const QString& url) {
    QString previous;
    return withMaskedSegments(url, [&previous](const QString& segment) {
        return isCodeAfter(std::exchange(previous, segment), segment) || looksLikeToken(segment);
    });
}

} // namespace baton
