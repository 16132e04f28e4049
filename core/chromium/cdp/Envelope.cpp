#include "core/chromium/cdp/Envelope.h"

#include <QJsonDocument>

#include <array>
#include <cstring>

namespace baton::cdp {
namespace {

struct Member {
    QByteArrayView name;
    QByteArrayView Envelope::* slice;
    bool isText;
};

// These are in Chromium's order, which some clients rely on.
constexpr std::array members{
    Member{"id", &Envelope::id, false},         Member{"method", &Envelope::method, true},
    Member{"params", &Envelope::params, false}, Member{"result", &Envelope::result, false},
    Member{"error", &Envelope::error, false},   Member{"sessionId", &Envelope::sessionId, true}};

/// Just past the string that opens at `at`; null if it never closes.
const char* endOfString(const char* at, const char* end) {
    while ((at = static_cast<const char*>(std::memchr(at + 1, '"', end - at - 1)))) {
        const char* escapes = at;
        while (escapes[-1] == '\\')
            --escapes;
        if ((at - escapes) % 2 == 0)
            return at + 1;
    }
    return nullptr;
}

/// The next colon, comma or closing bracket that is outside every string and bracket; null if there is none.
const char* nextSeparator(const char* at, const char* end) {
    for (qsizetype depth = 0; at && at != end;) {
        const char mark = *at;
        if (mark == '/')
            return nullptr;
        if (depth == 0 && (mark == ':' || mark == ',' || mark == '}' || mark == ']'))
            return at;
        if (mark == '{' || mark == '[')
            ++depth;
        else if (mark == '}' || mark == ']')
            --depth;
        at = mark == '"' ? endOfString(at, end) : at + 1;
    }
    return nullptr;
}

/// Nothing unless it is a string with no escapes.
std::optional<QByteArrayView> plainText(QByteArrayView json) {
    if (json.size() < 2 || json.front() != '"' || json.back() != '"')
        return std::nullopt;
    const QByteArrayView text = json.sliced(1).chopped(1);
    return text.contains('\\') || text.contains('"') ? std::nullopt : std::optional(text);
}

QJsonObject read(QByteArrayView json) {
    return QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), json.size())).object();
}

} // namespace

std::optional<Envelope> Envelope::slice(QByteArrayView text) {
    text = text.trimmed();
    // On a pipe, a NUL would start a second message.
    if (!text.startsWith('{') || text.contains('\0'))
        return std::nullopt;
    Envelope envelope;
    if (text.sliced(1).trimmed() == "}")
        return envelope;
    const char* at = text.begin();
    do {
        const char* colon = nextSeparator(at + 1, text.end());
        const char* after = colon && *colon == ':' ? nextSeparator(colon + 1, text.end()) : nullptr;
        const auto name = after ? plainText(QByteArrayView(at + 1, colon).trimmed()) : std::nullopt;
        if (!name)
            return std::nullopt;
        const QByteArrayView json = QByteArrayView(colon + 1, after).trimmed();
        const auto* member = std::ranges::find(members, *name, &Member::name);
        if (member != members.end()) {
            const auto value = json == "null" ? QByteArrayView() : member->isText ? plainText(json) : json;
            if (!value)
                return std::nullopt;
            envelope.*member->slice = *value;
        }
        at = after;
    } while (*at == ',');
    return *at == '}' && at + 1 == text.end() ? std::optional(envelope) : std::nullopt;
}

QByteArray Envelope::toText() const {
    constexpr qsizetype frame = 256;
    QByteArray text;
    text.reserve(params.size() + result.size() + frame);
    for (const Member& member : members) {
        const QByteArrayView quote = member.isText ? "\"" : "";
        if (const QByteArrayView value = this->*member.slice; !value.isEmpty())
            text.append(text.isEmpty() ? "{\"" : ",\"")
                .append(member.name)
                .append("\":")
                .append(quote)
                .append(value)
                .append(quote);
    }
    text.append(text.isEmpty() ? "{}" : "}");
    return text;
}

QJsonObject Envelope::readParams() const {
    return read(params);
}

QJsonObject Envelope::readResult() const {
    return read(result);
}

} // namespace baton::cdp
