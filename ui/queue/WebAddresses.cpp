#include "ui/queue/WebAddresses.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton::ui {
namespace {

/// Drops the punctuation of the sentence around an address. A bracket that the address opened is its own.
QString withoutPunctuation(QString address) {
    const auto endsOutside = [&address](QChar open, QChar close) {
        return address.endsWith(close) && address.count(close) > address.count(open);
    };
    while (QStringView(u".,;:!?'*").contains(address.back()) || endsOutside('(', ')') ||
           endsOutside('[', ']') || endsOutside('{', '}'))
        address.chop(1);
    return address;
}

} // namespace

QList<TextPart> splitAtAddresses(const QString& line) {
    static const QRegularExpression candidate(
        "\\bhttps?://[^\\s<>\"`\\p{Z}\\p{C}\\p{Pi}\\p{Pf}„…。，、（）]+",
        QRegularExpression::CaseInsensitiveOption);
    // These would show the letters of an address in another order.
    static const QRegularExpression directions(R"([\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    const QString text = line.contains(candidate) ? QString(line).remove(directions) : line;
    QList<TextPart> parts;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : candidate.globalMatch(text)) {
        const QString written = withoutPunctuation(match.captured());
        const QUrl url(written);
        if (!url.isValid() || url.host().isEmpty() || url.authority().contains('@'))
            continue;
        parts << TextPart{text.sliced(done, match.capturedStart() - done)} << TextPart{url.toEncoded(), true};
        done = match.capturedStart() + written.size();
    }
    parts << TextPart{text.sliced(done)};
    return parts;
}

} // namespace baton::ui
