#pragma once

#include "core/errors/Language.h"

#include <QJsonArray>
#include <QString>

#include <concepts>
#include <vector>

namespace baton {

/// Text for a person, kept as ids and arguments so that any process can put it into its own language.
///
/// An id is the English wording with `%1`, `%2` for its arguments, as in gettext. A console that does not
/// know an id from a newer broker can therefore still show it in English. translations/broker_*.ts has the
/// rest.
///
///     Message("%1 has this takeover.").arg(name)
class Message {
public:
    Message() = default;
    /// `id` must be a string literal, so that tools/translations.js finds it.
    Message(const char* id);
    /// Text that Baton did not write, such as a library's own error. It is never translated.
    static Message verbatim(const QString& text);

    /// Adds arguments to the last id, in the order of their numbers. Text stays as it is, even if it has a
    /// `%1`. An argument that is a `Message` is translated too.
    template <class... Values>
    [[nodiscard]] Message arg(const Values&... values) const {
        Message filled = *this;
        (filled.addArgument(argumentOf(values)), ...);
        return filled;
    }

    /// One after the other, with a space between them unless one is empty.
    friend Message operator+(Message first, const Message& second);

    bool isEmpty() const { return parts_.empty(); }
    /// For the API, the logs and notifications.
    QString english() const { return in(Language::English); }
    QString in(Language language) const;
    /// In this process's language.
    QString translated() const;

    /// A list of `{id, args}`, with `{text}` for verbatim text. An argument is a string, or another such
    /// list.
    QJsonArray toJson() const;
    /// Falls back to `english` as verbatim text if `parts` is missing, malformed or too large.
    static Message fromJson(const QJsonValue& parts, const QString& english = {});

    bool operator==(const Message& other) const;

private:
    struct Part {
        /// Empty for verbatim text.
        QString id;
        QString text;
        std::vector<Message> arguments;
    };

    static Message argumentOf(const Message& value) { return value; }
    static Message argumentOf(const QString& value) { return verbatim(value); }
    static Message argumentOf(const char* value) { return verbatim(QString::fromUtf8(value)); }
    static Message argumentOf(double value) { return verbatim(QString::number(value)); }
    static Message argumentOf(std::integral auto value) { return verbatim(QString::number(value)); }
    void addArgument(Message value);
    static Message fromCheckedJson(const QJsonValue& value);

    std::vector<Part> parts_;
};

} // namespace baton
