#pragma once

#include "core/types/EnumNames.h"
#include "core/errors/Error.h"
#include "core/json/Json.h"

#include <QJsonArray>

#include <optional>
#include <variant>
#include <vector>

/// Turns the structs of this folder into JSON and back. A struct lists its members once, in
/// `fields(visit)`; a message also has a `type`. Absent fields keep their defaults and unknown ones are
/// ignored, so either side may add fields.
namespace baton::protocol::codec {

template <class T>
constexpr bool isVector = false;
template <class T>
constexpr bool isVector<std::vector<T>> = true;
template <class T>
constexpr bool isOptional = false;
template <class T>
constexpr bool isOptional<std::optional<T>> = true;

template <class T>
QJsonValue write(T& value) {
    if constexpr (NamedEnum<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, TimePoint>) {
        return static_cast<qint64>(epochMs(value));
    } else if constexpr (isOptional<T>) {
        return value ? write(*value) : QJsonValue();
    } else if constexpr (isVector<T>) {
        QJsonArray array;
        for (auto& item : value)
            array.append(write(item));
        return array;
    } else if constexpr (std::is_constructible_v<QJsonValue, T>) {
        return value;
    } else {
        QJsonObject object;
        value.fields(
            [&](const char* name, auto& member) { object.insert(QLatin1String(name), write(member)); });
        return object;
    }
}

template <class T>
void read(const QJsonValue& json, T& value, const char* name) {
    const auto expect = [name](bool holds, const char* what) {
        if (!holds)
            throw Error::invalid(name, QString("must be ") + what);
    };
    if (json.isUndefined() || json.isNull())
        return;
    if constexpr (NamedEnum<T>) {
        const auto known = enumNamed<T>(json.toString().toStdString());
        expect(known.has_value(), "one of its known values");
        value = *known;
    } else if constexpr (std::is_same_v<T, TimePoint>) {
        expect(json.isDouble() && json.toInteger() == json.toDouble(), "a time in milliseconds");
        value = fromEpochMs(json.toInteger());
    } else if constexpr (isOptional<T>) {
        read(json, value.emplace(), name);
    } else if constexpr (isVector<T>) {
        expect(json.isArray(), "an array");
        for (const auto& item : json.toArray())
            read(item, value.emplace_back(), name);
    } else if constexpr (std::is_same_v<T, QString>) {
        expect(json.isString(), "a string");
        value = json.toString();
    } else if constexpr (std::is_same_v<T, QJsonObject>) {
        expect(json.isObject(), "an object");
        value = json.toObject();
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(json.isBool(), "true or false");
        value = json.toBool();
    } else if constexpr (std::is_same_v<T, int>) {
        expect(json.isDouble() && json.toInt() == json.toDouble(), "a whole number");
        value = json.toInt();
    } else if constexpr (std::is_same_v<T, double>) {
        expect(json.isDouble(), "a number");
        value = json.toDouble();
    } else {
        expect(json.isObject(), "an object");
        const QJsonObject object = json.toObject();
        value.fields(
            [&](const char* field, auto& member) { read(object[QLatin1String(field)], member, field); });
    }
}

template <class... Messages>
QJsonObject writeMessage(std::variant<Messages...> message) {
    return std::visit(
        [](auto& held) {
            QJsonObject object = write(held).toObject();
            object.insert("type", held.type);
            return object;
        },
        message);
}

/// Nothing if the type is unknown.
template <class Variant, std::size_t Index = 0>
std::optional<Variant> readMessage(const QJsonObject& object) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        return std::nullopt;
    } else {
        using Message = std::variant_alternative_t<Index, Variant>;
        if (object["type"] != QLatin1String(Message::type))
            return readMessage<Variant, Index + 1>(object);
        Message message;
        read(object, message, "message");
        return message;
    }
}

} // namespace baton::protocol::codec
