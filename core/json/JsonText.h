#pragma once

#include "core/errors/Error.h"

#include <functional>

/// JSON that is read and written as text, for a document too large to hold as a tree, which takes up to 80
/// times the memory. The existing streaming parsers refuse half a surrogate pair, which pages do store.
namespace baton::json {

/// One value in JSON that has been checked. It is a view, so the text must outlive it.
class Text {
public:
    /// A null.
    Text() = default;
    /// Throws as `parse` does, unless `text` is one value.
    static Text checked(QByteArrayView text, const Message& subject);

    bool isNull() const { return text_.front() == 'n'; }
    bool isString() const { return text_.front() == '"'; }
    bool isArray() const { return text_.front() == '['; }
    bool isObject() const { return text_.front() == '{'; }
    QByteArrayView bytes() const { return text_; }

    /// These do nothing for a value of another type.
    void forEachItem(const std::function<void(Text)>& visit) const;
    void forEachMember(const std::function<void(const QString& name, Text)>& visit) const;
    /// The number of an array's items or an object's members.
    qsizetype size() const;

    /// Empty unless the value is a string.
    QString toString() const;
    /// Parses the value into a tree. Check its size with `countValues` first.
    QJsonValue toValue() const;
    /// As strict JSON with no spaces.
    QByteArray compact() const;

private:
    explicit Text(QByteArrayView text) : text_(text) {}
    void forEachPart(const std::function<void(Text)>& visit) const;

    QByteArrayView text_ = "null";
};

/// Counts the values of every type, at any depth. The text need not be valid.
qsizetype countValues(QByteArrayView text);

/// Whether `parse` would refuse the text for its number of values.
bool hasTooManyValues(QByteArrayView text);
Error tooManyValues(const Message& subject);

/// `before` is the text up to the fault.
Error malformed(const Message& subject, const Message& problem, QByteArrayView before);

/// `parse` without the limit on values, for a caller that has a limit of its own.
QJsonValue parseUncounted(const QByteArray& text, const Message& subject);

/// Appends a string, with its quotes.
void appendString(QByteArray& out, QStringView text);

} // namespace baton::json
