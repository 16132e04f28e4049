#pragma once

#include <QRegularExpression>

namespace baton {

/// The text with each match replaced by what `replacement` gives for it. In one pass, so that a replacement
/// is never searched in turn.
template <class Replacement>
QString replaceEach(const QString& text, const QRegularExpression& pattern, Replacement replacement) {
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(copied, match.capturedStart() - copied) + replacement(match);
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

} // namespace baton
