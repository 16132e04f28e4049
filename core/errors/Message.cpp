#include "core/errors/Message.h"

#include <QJsonObject>

#include <algorithm>
#include <optional>

namespace baton {
namespace {

// Limits on a message from another process. Baton's own messages stay far below them.
constexpr int deepestNesting = 8;
constexpr int mostParts = 1000;
constexpr qsizetype longestText = 1000000;

/// The index of the argument for a place such as `%1` that starts at `position`, if there is such an
/// argument.
std::optional<std::size_t> placeAt(const QString& form, qsizetype position, std::size_t arguments) {
    if (form[position] != '%' || position + 1 == form.size())
        return std::nullopt;
    const char16_t digit = form[position + 1].unicode();
    if (digit < u'1' || digit > u'9')
        return std::nullopt;
    const auto index = static_cast<std::size_t>(digit - u'1');
    return index < arguments ? std::optional(index) : std::nullopt;
}

/// Fills the places in one pass, so that an argument is never searched for places.
QString fill(const QString& form, const std::vector<QString>& arguments) {
    QString filled;
    for (qsizetype position = 0; position < form.size(); ++position) {
        if (const auto index = placeAt(form, position, arguments.size())) {
            filled += arguments[*index];
            ++position;
        } else {
            filled += form[position];
        }
    }
    return filled;
}

/// Checks the JSON of a message before it is read.
class JsonCheck {
public:
    bool accepts(const QJsonValue& parts) { return parts.isArray() && lengthOf(parts, 0).has_value(); }

private:
    /// An upper bound on the length of the filled text, or nothing if the value is malformed or over a limit.
    /// An id may repeat a place, so a little nested JSON could otherwise fill all memory.
    std::optional<qsizetype> lengthOf(const QJsonValue& message, int depth) {
        if (--partsLeft_ < 0 || depth > deepestNesting)
            return std::nullopt;
        if (message.isString())
            return message.toString().size();
        if (!message.isArray())
            return std::nullopt;
        qsizetype length = 0;
        for (const auto& part : message.toArray()) {
            const auto more = lengthOfPart(part.toObject(), depth);
            if (!more || length + *more > longestText)
                return std::nullopt;
            length += *more + 1;
        }
        return length;
    }

    std::optional<qsizetype> lengthOfPart(const QJsonObject& part, int depth) {
        const QString id = part[u"id"].toString();
        if (id.isEmpty())
            return part[u"text"].isString() ? lengthOf(part[u"text"], depth) : std::nullopt;
        if (--partsLeft_ < 0 || (part.contains(u"args") && !part[u"args"].isArray()))
            return std::nullopt;
        std::vector<qsizetype> lengths;
        for (const auto& argument : part[u"args"].toArray()) {
            const auto length = lengthOf(argument, depth + 1);
            if (!length)
                return std::nullopt;
            lengths.push_back(*length);
        }
        qsizetype length = id.size();
        for (qsizetype position = 0; position < id.size(); ++position)
            if (const auto index = placeAt(id, position, lengths.size()))
                length += lengths[*index];
        // The translation may show an argument that the id leaves out.
        return lengths.empty() ? length : std::max(length, std::ranges::max(lengths));
    }

    int partsLeft_ = mostParts;
};

} // namespace

Message::Message(const char* id) {
    if (id && *id != '\0')
        parts_.push_back({.id = QString::fromUtf8(id)});
}

Message Message::verbatim(const QString& text) {
    Message message;
    if (!text.isEmpty())
        message.parts_.push_back({.text = text});
    return message;
}

void Message::addArgument(Message value) {
    if (!parts_.empty() && !parts_.back().id.isEmpty())
        parts_.back().arguments.push_back(std::move(value));
}

Message operator+(Message first, const Message& second) {
    first.parts_.insert(first.parts_.end(), second.parts_.begin(), second.parts_.end());
    return first;
}

QString Message::in(Language language) const {
    QStringList texts;
    for (const Part& part : parts_) {
        std::vector<QString> arguments;
        arguments.reserve(part.arguments.size());
        for (const Message& argument : part.arguments)
            arguments.push_back(argument.in(language));
        const QString text =
            part.id.isEmpty() ? part.text : fill(translationOf(part.id, language), arguments);
        if (!text.isEmpty())
            texts << text;
    }
    return texts.join(' ');
}

QString Message::translated() const {
    return in(currentLanguage());
}

QJsonArray Message::toJson() const {
    QJsonArray parts;
    for (const Part& part : parts_) {
        if (part.id.isEmpty()) {
            parts.append(QJsonObject{{"text", part.text}});
            continue;
        }
        QJsonArray arguments;
        for (const Message& argument : part.arguments) {
            const bool isText = std::ranges::all_of(argument.parts_, &QString::isEmpty, &Part::id);
            arguments.append(isText ? QJsonValue(argument.english()) : QJsonValue(argument.toJson()));
        }
        parts.append(QJsonObject{{"id", part.id}, {"args", arguments}});
    }
    return parts;
}

Message Message::fromJson(const QJsonValue& parts, const QString& english) {
    const Message message = JsonCheck().accepts(parts) ? fromCheckedJson(parts) : Message();
    return message.isEmpty() ? verbatim(english) : message;
}

Message Message::fromCheckedJson(const QJsonValue& value) {
    Message message = verbatim(value.toString());
    for (const auto& item : value.toArray()) {
        const QJsonObject object = item.toObject();
        Part part{.id = object[u"id"].toString()};
        if (part.id.isEmpty())
            part.text = object[u"text"].toString();
        else
            for (const auto& argument : object[u"args"].toArray())
                part.arguments.push_back(fromCheckedJson(argument));
        if (!part.id.isEmpty() || !part.text.isEmpty())
            message.parts_.push_back(std::move(part));
    }
    return message;
}

bool Message::operator==(const Message& other) const {
    return std::ranges::equal(parts_, other.parts_, [](const Part& mine, const Part& theirs) {
        return mine.id == theirs.id && mine.text == theirs.text && mine.arguments == theirs.arguments;
    });
}

} // namespace baton
