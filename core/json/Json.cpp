#include "core/json/Json.h"

#include "core/json/JsonText.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

namespace baton::json {
namespace {

/// Qt 6.4 drops a U+FEFF from the start of a string as a byte-order mark, unless it is escaped.
QByteArray withMarksEscaped(QByteArray text) {
    constexpr QByteArrayView mark = "\xEF\xBB\xBF";
    if (text.startsWith(mark))
        text.remove(0, mark.size());
    if (text.contains(mark.front()))
        text.replace(mark, QByteArrayView("\\ufeff"));
    return text;
}

} // namespace

QJsonValue parse(const QByteArray& text, const Message& subject) {
    if (hasTooManyValues(text))
        throw tooManyValues(subject);
    return parseUncounted(text, subject);
}

QJsonValue parseUncounted(const QByteArray& text, const Message& subject) {
    QJsonParseError problem;
    const QByteArray escaped = withMarksEscaped(text);
    const auto document = QJsonDocument::fromJson(escaped, &problem);
    if (problem.error != QJsonParseError::NoError)
        throw malformed(subject, Message::verbatim(problem.errorString()),
                        escaped.left(std::max(0, problem.offset - 1)));
    return document.isArray() ? QJsonValue(document.array()) : document.object();
}

QJsonObject parseObject(const QByteArray& text, const Message& subject) {
    if (QByteArrayView(text).trimmed().isEmpty())
        return {};
    const QJsonValue value = parse(text, subject);
    if (!value.isObject())
        throw Error(ErrorCode::Validation, Message("%1 must be a JSON object.").arg(subject));
    return value.toObject();
}

QByteArray compact(const QJsonObject& object) {
    return withMarksEscaped(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

QJsonValue orNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

QString iso(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(epochMs(time), Qt::UTC).toString(Qt::ISODateWithMs);
}

} // namespace baton::json
