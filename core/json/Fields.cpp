#include "core/json/Fields.h"

#include <QJsonArray>

#include <cmath>

namespace baton {

Fields::Fields(QJsonObject object, QString prefix) : object_(std::move(object)), prefix_(std::move(prefix)) {}

bool Fields::has(const QString& name) const {
    const QJsonValue value = object_[name];
    return !value.isUndefined() && !value.isNull();
}

QString Fields::text(const QString& name, qsizetype longest) const {
    if (has(name) && !object_[name].isString())
        throw invalid(name, "must be a string");
    const QString value = object_[name].toString();
    if (value.size() > longest && value.toUcs4().size() > longest)
        throw invalid(name, Message("must be at most %1 characters").arg(longest));
    return value;
}

QString Fields::requiredText(const QString& name, qsizetype longest) const {
    const QString value = text(name, longest);
    if (value.trimmed().isEmpty())
        throw invalid(name, "is required");
    return value;
}

std::optional<bool> Fields::flag(const QString& name) const {
    if (!has(name))
        return std::nullopt;
    if (!object_[name].isBool())
        throw invalid(name, "must be true or false");
    return object_[name].toBool();
}

std::optional<double> Fields::number(const QString& name, double least, double most) const {
    if (!has(name))
        return std::nullopt;
    const double value = object_[name].toDouble();
    if (!object_[name].isDouble() || value < least || value > most)
        throw invalid(name, Message("must be a number from %1 to %2")
                                .arg(QString::number(least, 'g', 12), QString::number(most, 'g', 12)));
    return value;
}

std::optional<int> Fields::integer(const QString& name, int least, int most) const {
    if (!has(name))
        return std::nullopt;
    const double value = object_[name].toDouble();
    if (!object_[name].isDouble() || value < least || value > most || value != std::floor(value))
        throw invalid(name, Message("must be a whole number from %1 to %2").arg(least).arg(most));
    return static_cast<int>(value);
}

std::optional<Duration> Fields::seconds(const QString& name, Duration most) const {
    if (!has(name))
        return std::nullopt;
    const double value = object_[name].toDouble();
    if (value <= 0 || value > inSeconds(most))
        throw invalid(name, Message("must be a number of seconds above 0 and at most %1").arg(most / 1s));
    return fromSeconds(value);
}

std::optional<Duration> Fields::milliseconds(const QString& name, Duration most) const {
    const auto count = number(name, 1, most.count());
    return count ? std::optional(Duration(qRound64(*count))) : std::nullopt;
}

QStringList Fields::texts(const QString& name, qsizetype most, qsizetype longest) const {
    const QJsonArray items = object_[name].toArray();
    if ((has(name) && !object_[name].isArray()) || items.size() > most)
        throw invalid(name, Message("must be a list of at most %1 strings").arg(most));
    QStringList all;
    for (const auto& item : items) {
        const QString place = QString("%1[%2]").arg(name).arg(all.size());
        all << Fields({{place, item}}, prefix_).requiredText(place, longest);
    }
    return all;
}

Fields Fields::object(const QString& name) const {
    if (has(name) && !object_[name].isObject())
        throw invalid(name, "must be an object");
    return Fields(object_[name].toObject(), prefix_ + name + '.');
}

std::optional<qsizetype> Fields::oneOf(const QString& name, const QStringList& choices) const {
    if (!has(name))
        return std::nullopt;
    const auto index = choices.indexOf(object_[name].toString());
    if (index < 0)
        throw invalid(name, Message("must be one of: %1").arg(choices.join(", ")));
    return index;
}

Error Fields::invalid(const QString& name, const Message& problem) const {
    return Error::invalid(prefix_ + name, problem);
}

} // namespace baton
