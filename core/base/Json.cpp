#include "core/base/Json.h"

#include "core/base/Error.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

namespace baton::json {

QJsonValue parse(const QByteArray& text, const QString& subject) {
    QJsonParseError problem;
    const auto document = QJsonDocument::fromJson(text, &problem);
    if (problem.error != QJsonParseError::NoError) {
        const auto line = text.left(std::max(0, problem.offset - 1)).count('\n') + 1;
        throw Error(ErrorCode::Validation, QString("%1 is not valid JSON in UTF-8: %2 on line %3.")
                                               .arg(subject, problem.errorString(), QString::number(line)));
    }
    return document.isArray() ? QJsonValue(document.array()) : document.object();
}

QJsonObject parseObject(const QByteArray& text, const QString& subject) {
    if (text.trimmed().isEmpty())
        return {};
    const QJsonValue value = parse(text, subject);
    if (!value.isObject())
        throw Error(ErrorCode::Validation, subject + " must be a JSON object.");
    return value.toObject();
}

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QJsonValue orNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

QString iso(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(epochMs(time), Qt::UTC).toString(Qt::ISODateWithMs);
}

} // namespace baton::json
