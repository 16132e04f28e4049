#pragma once

#include "core/errors/Error.h"

#include <functional>

/// JSON that is read and written as text, for a document too large to hold as a tree, which takes up to 80
/// times the room. The parsers that stream refuse half a surrogate pair, which pages do store.
namespace baton::json {

/// One value in JSON that has been checked. It is a view, so the text must outlive it.
class Text {
public:
    /// A null.
    Text() = default;
    /// Throws as `parse` does, unless `text` is one value.
    static Text checked(QByteArrayView text, const QString& subject);

    bool isNull() const { return text_.front() == 'n'; }
    bool isString() const { return text_.front() == '"'; }
    bool isArray() const { return text_.front() == '['; }
    bool isObject() const { return text_.front() == '{'; }
    QByteArrayView bytes() const { return text_; }

    /// These do nothing for a value of another type.
    void forEachItem(const std::function<void(Text)>& visit) const;
    void forEachMember(const std::function<void(const QString& name, Text)>& visit) const;
    /// Of an array or an object.
    qsizetype size() const;

    /// Empty unless it is a string.
    QString toString() const;
    /// The tree. Ask `countValues` first.
    QJsonValue toValue() const;
    /// As strict JSON with no spaces.
    QByteArray compact() const;

private:
    explicit Text(QByteArrayView text) : text_(text) {}
    void forEachPart(const std::function<void(Text)>& visit) const;

    QByteArrayView text_ = "null";
};

/// Strings, numbers, flags, nulls, lists and objects, at any depth. The text need not be valid.
qsizetype countValues(QByteArrayView text);

/// Whether `parse` would refuse the text for its number of values.
bool hasTooManyValues(QByteArrayView text);
Error tooManyValues(const QString& subject);

/// `before` is the text up to the fault.
Error malformed(const QString& subject, const QString& problem, QByteArrayView before);

/// `parse`, for a caller that has a limit of its own.
QJsonValue parseUncounted(const QByteArray& text, const QString& subject);

/// Appends a string, with its quotes.
void appendString(QByteArray& out, QStringView text);

} // namespace baton::json
