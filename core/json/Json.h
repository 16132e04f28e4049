#pragma once

#include "core/errors/Message.h"
#include "core/types/Time.h"

#include <QJsonObject>

namespace baton::json {

/// `object("key", value, ...)`. Unlike a braced list, g++ 12 accepts it inside `co_await`.
inline QJsonObject object() {
    return {};
}

template <class Value, class... Rest>
QJsonObject object(const char* key, const Value& value, const Rest&... rest) {
    QJsonObject result = object(rest...);
    result.insert(QLatin1String(key), QJsonValue(value));
    return result;
}

/// Reads an object or an array. An error names `subject` and the line.
QJsonValue parse(const QByteArray& text, const Message& subject);
/// Blank text counts as `{}`.
QJsonObject parseObject(const QByteArray& text, const Message& subject);

QByteArray compact(const QJsonObject& object);

/// Null for empty text.
QJsonValue orNull(const QString& text);

/// ISO 8601, in UTC.
QString iso(TimePoint time);

} // namespace baton::json
