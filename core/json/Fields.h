#pragma once

#include "core/errors/Error.h"
#include "core/types/EnumNames.h"
#include "core/types/Time.h"

#include <QJsonObject>
#include <QStringList>

#include <optional>

namespace baton {

/// Typed reading of a JSON object from outside. A bad value throws an error that names the field, and
/// never repeats the value. A null counts as absent.
class Fields {
public:
    explicit Fields(QJsonObject object, QString prefix = {});

    bool has(const QString& name) const;
    bool isText(const QString& name) const { return object_[name].isString(); }
    QJsonValue raw(const QString& name) const { return object_[name]; }
    QStringList names() const { return object_.keys(); }

    /// Empty if absent.
    QString text(const QString& name, qsizetype longest) const;
    QString requiredText(const QString& name, qsizetype longest) const;
    std::optional<bool> flag(const QString& name) const;
    std::optional<double> number(const QString& name, double least, double most) const;
    std::optional<int> integer(const QString& name, int least, int most) const;
    /// A positive number of seconds.
    std::optional<Duration> seconds(const QString& name, Duration most) const;
    /// A positive number of milliseconds.
    std::optional<Duration> milliseconds(const QString& name, Duration most) const;
    /// A list of strings that are not blank. Empty if absent.
    QStringList texts(const QString& name, qsizetype most, qsizetype longest) const;
    /// Empty if absent.
    Fields object(const QString& name) const;
    std::optional<qsizetype> oneOf(const QString& name, const QStringList& choices) const;

    template <NamedEnum E>
    std::optional<E> choice(const QString& name) const {
        constexpr auto choices = namesOf(E{});
        const auto index = oneOf(name, QStringList(choices.begin(), choices.end()));
        return index ? std::optional(static_cast<E>(*index)) : std::nullopt;
    }

    Error invalid(const QString& name, const Message& problem) const;

private:
    QJsonObject object_;
    QString prefix_;
};

} // namespace baton
