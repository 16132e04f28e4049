#pragma once

#include "core/errors/Error.h"
#include "core/errors/Message.h"
#include "core/json/Json.h"
#include "core/types/EnumNames.h"
#include "core/types/Time.h"

#include <QJsonArray>

#include <optional>
#include <variant>
#include <vector>

/// Turns the structs of this folder into JSON and back. A struct lists its members once, in
/// `fields(visit)`; a message also has a `type`. Absent fields keep their defaults and unknown ones are
/// ignored, so either side may add fields. A `Message` takes two fields: `name` has its English text, and
/// `name_parts` has its ids and arguments, unless there is nothing to translate.
namespace baton::protocol::codec {

template <class T>
constexpr bool isVector = false;
template <class T>
constexpr bool isVector<std::vector<T>> = true;
template <class T>
constexpr bool isOptional = false;
template <class T>
constexpr bool isOptional<std::optional<T>> = true;

inline QString partsField(const char* name) {
    return QLatin1String(name) + QLatin1String("_parts");
}

template <class T>
QJsonValue write(T& value);

template <class T>
void writeField(QJsonObject& object, const char* name, T& member) {
    if constexpr (std::is_same_v<T, Message>) {
        const QString english = member.english();
        object.insert(QLatin1String(name), english);
        if (!english.isEmpty() && member != Message::verbatim(english))
            object.insert(partsField(name), member.toJson());
    } else {
        object.insert(QLatin1String(name), write(member));
    }
}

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
        value.fields([&](const char* name, auto& member) { writeField(object, name, member); });
        return object;
    }
}

/// The reading policy that refuses every unknown enum value and malformed item. A policy's `readEnum` gets a
/// field that holds an enum, and its `readItem` gets each element of a list and each optional struct.
struct Strict {
    template <class Field>
    static void readEnum(const QJsonObject& object, const char* name, Field& member);
    /// False if the item is to be left out.
    template <class T>
    static bool readItem(const QJsonValue& json, T& item, const char* name);
};

template <class T>
constexpr bool holdsEnum = NamedEnum<T>;
template <class T>
constexpr bool holdsEnum<std::optional<T>> = NamedEnum<T>;

template <class T, class Policy = Strict>
void read(const QJsonValue& json, T& value, const char* name, const Policy& policy = {});

template <class T, class Policy>
void readField(const QJsonObject& object, const char* name, T& member, const Policy& policy) {
    if constexpr (std::is_same_v<T, Message>) {
        QString english;
        read(object[QLatin1String(name)], english, name);
        member = english.isEmpty() ? Message() : Message::fromJson(object[partsField(name)], english);
    } else if constexpr (holdsEnum<T>) {
        policy.readEnum(object, name, member);
    } else {
        read(object[QLatin1String(name)], member, name, policy);
    }
}

template <class T, class Policy>
void read(const QJsonValue& json, T& value, const char* name, const Policy& policy) {
    const auto expect = [name](bool holds, const char* problem) {
        if (!holds)
            throw Error::invalid(name, problem);
    };
    if (json.isUndefined() || json.isNull())
        return;
    if constexpr (NamedEnum<T>) {
        const auto known = enumNamed<T>(json.toString().toStdString());
        expect(known.has_value(), "must be one of its known values");
        value = *known;
    } else if constexpr (std::is_same_v<T, TimePoint>) {
        expect(json.isDouble() && json.toInteger() == json.toDouble(), "must be a time in milliseconds");
        value = fromEpochMs(json.toInteger());
    } else if constexpr (isOptional<T>) {
        if (!policy.readItem(json, value.emplace(), name))
            value.reset();
    } else if constexpr (isVector<T>) {
        expect(json.isArray(), "must be an array");
        for (const auto& item : json.toArray())
            if (!policy.readItem(item, value.emplace_back(), name))
                value.pop_back();
    } else if constexpr (std::is_same_v<T, QString>) {
        expect(json.isString(), "must be a string");
        value = json.toString();
    } else if constexpr (std::is_same_v<T, QJsonObject>) {
        expect(json.isObject(), "must be an object");
        value = json.toObject();
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(json.isBool(), "must be true or false");
        value = json.toBool();
    } else if constexpr (std::is_same_v<T, int>) {
        expect(json.isDouble() && json.toInt() == json.toDouble(), "must be a whole number");
        value = json.toInt();
    } else if constexpr (std::is_same_v<T, double>) {
        expect(json.isDouble(), "must be a number");
        value = json.toDouble();
    } else {
        expect(json.isObject(), "must be an object");
        const QJsonObject object = json.toObject();
        value.fields([&](const char* field, auto& member) { readField(object, field, member, policy); });
    }
}

template <class Field>
void Strict::readEnum(const QJsonObject& object, const char* name, Field& member) {
    read(object[QLatin1String(name)], member, name);
}

template <class T>
bool Strict::readItem(const QJsonValue& json, T& item, const char* name) {
    read(json, item, name);
    return true;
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
template <class Variant, class Policy = Strict, std::size_t Index = 0>
std::optional<Variant> readMessage(const QJsonObject& object, const Policy& policy = {}) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        return std::nullopt;
    } else {
        using Candidate = std::variant_alternative_t<Index, Variant>;
        if (object["type"] != QLatin1String(Candidate::type))
            return readMessage<Variant, Policy, Index + 1>(object, policy);
        Candidate message;
        read(object, message, "message", policy);
        return message;
    }
}

} // namespace baton::protocol::codec
