#include "core/json/JsonText.h"

#include "core/types/Limits.h"

#include <QJsonArray>
#include <QJsonParseError>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

namespace baton::json {
namespace {

/// The same as Qt's parser.
constexpr int deepest = 1024;
constexpr QByteArrayView escapeLetters = R"("\/bfnrt)";
constexpr QByteArrayView escapeMeanings = "\"\\/\b\f\n\r\t";

bool isSpace(char mark) {
    return mark == ' ' || mark == '\n' || mark == '\r' || mark == '\t';
}

bool endsWord(char mark) {
    return mark == ',' || mark == ':' || mark == ']' || mark == '}' || isSpace(mark);
}

/// Just past the string that starts at `at`, or null if it has no end.
const char* pastString(const char* at, const char* end) {
    while ((at = static_cast<const char*>(std::memchr(at + 1, '"', end - at - 1))) != nullptr) {
        const char* slashes = at;
        while (slashes[-1] == '\\')
            --slashes;
        if ((at - slashes) % 2 == 0)
            return at + 1;
    }
    return nullptr;
}

/// Just past the checked value that starts at `at`.
const char* pastValue(const char* at, const char* end) {
    if (*at != '"' && *at != '[' && *at != '{')
        return std::find_if(at, end, endsWord);
    int depth = 0;
    do {
        depth += int(*at == '[' || *at == '{') - int(*at == ']' || *at == '}');
        at = *at == '"' ? pastString(at, end) : at + 1;
    } while (depth > 0);
    return at;
}

bool isNumber(QByteArrayView word) {
    const char* at = word.begin();
    const auto take = [&](QByteArrayView marks) {
        const bool isNext = at != word.end() && marks.contains(*at);
        at += isNext ? 1 : 0;
        return isNext;
    };
    const auto digits = [&] {
        const char* const start = at;
        at = std::find_if(at, word.end(), [](char mark) { return mark < '0' || mark > '9'; });
        return at != start;
    };
    take("-");
    if ((!take("0") && !digits()) || (take(".") && !digits()))
        return false;
    if (take("eE")) {
        take("+-");
        bool fits = false;
        if (!digits() || !qIsFinite(word.toDouble(&fits)) || !fits)
            return false;
    }
    return at == word.end();
}

class Checker {
public:
    Checker(QByteArrayView text, Message subject)
        : text_(text), subject_(std::move(subject)), at_(text.begin()) {}

    void checkAll() {
        if (!text_.isValidUtf8())
            fail(QJsonParseError::IllegalUTF8String);
        checkValue(1);
        if (skipSpace())
            fail(QJsonParseError::GarbageAtEnd);
    }

private:
    /// Whether there is more.
    bool skipSpace() { return (at_ = std::find_if_not(at_, text_.end(), isSpace)) != text_.end(); }
    bool take(char mark) {
        const bool isNext = skipSpace() && *at_ == mark;
        at_ += isNext ? 1 : 0;
        return isNext;
    }

    void checkValue(int depth) {
        if (take('[')) {
            checkParts(']', depth);
        } else if (take('{')) {
            checkParts('}', depth);
        } else if (skipSpace() && *at_ == '"') {
            checkString();
        } else {
            const QByteArrayView word(at_, std::find_if(at_, text_.end(), endsWord));
            if (!isNumber(word) && word != "true" && word != "false" && word != "null")
                fail(QJsonParseError::IllegalValue);
            at_ = word.end();
        }
    }

    void checkParts(char closer, int depth) {
        if (depth > deepest)
            fail(QJsonParseError::DeepNesting);
        if (take(closer))
            return;
        const bool isObject = closer == '}';
        do {
            if (isObject)
                checkName();
            checkValue(depth + 1);
        } while (take(','));
        if (take(closer))
            return;
        fail(skipSpace() ? QJsonParseError::MissingValueSeparator
             : isObject  ? QJsonParseError::UnterminatedObject
                         : QJsonParseError::UnterminatedArray);
    }

    void checkName() {
        if (!skipSpace() || *at_ != '"')
            fail(at_ != text_.end() && *at_ == '}' ? QJsonParseError::MissingObject
                                                   : QJsonParseError::UnterminatedObject);
        checkString();
        if (!take(':'))
            fail(QJsonParseError::MissingNameSeparator);
    }

    /// Like Qt, it takes a raw control character, and a backslash before any other letter than u.
    void checkString() {
        const char* const past = pastString(at_, text_.end());
        if (!past)
            fail(QJsonParseError::UnterminatedString);
        const auto isHex = [](uchar mark) { return std::isxdigit(mark) != 0; };
        for (; (at_ = std::find(at_, past, '\\')) != past; at_ += 2)
            if (at_[1] == 'u' && (past - at_ < 6 || !std::all_of(at_ + 2, at_ + 6, isHex)))
                fail(QJsonParseError::IllegalEscapeSequence);
    }

    [[noreturn]] void fail(QJsonParseError::ParseError problem) const {
        throw malformed(subject_, Message::verbatim(QJsonParseError{0, problem}.errorString()),
                        {text_.begin(), at_});
    }

    QByteArrayView text_;
    Message subject_;
    const char* at_;
};

/// Qt drops a U+FEFF from the start as a byte-order mark.
QString fromUtf8(QByteArrayView text) {
    const bool isAscii = std::ranges::none_of(text, [](uchar mark) { return mark >= 0x80; });
    if (isAscii)
        return QString::fromLatin1(text);
    const QString read = QString::fromUtf8(text);
    return text.startsWith("\xEF\xBB\xBF") ? QChar(QChar::ByteOrderMark) + read : read;
}

bool isStrictString(QByteArrayView text) {
    bool isEscaped = false;
    for (const char mark : text) {
        if (uchar(mark) < ' ' || (isEscaped && mark != 'u' && !escapeLetters.contains(mark)))
            return false;
        isEscaped = !isEscaped && mark == '\\';
    }
    return true;
}

} // namespace

Text Text::checked(QByteArrayView text, const Message& subject) {
    Checker(text, subject).checkAll();
    return Text(text.trimmed());
}

void Text::forEachPart(const std::function<void(Text)>& visit) const {
    const char* const end = text_.end() - 1;
    for (const char* at = text_.begin() + 1; (at = std::find_if_not(at, end, endsWord)) != end;) {
        const QByteArrayView part(at, pastValue(at, end));
        visit(Text(part));
        at = part.end();
    }
}

void Text::forEachItem(const std::function<void(Text)>& visit) const {
    if (isArray())
        forEachPart(visit);
}

void Text::forEachMember(const std::function<void(const QString&, Text)>& visit) const {
    if (!isObject())
        return;
    Text name;
    forEachPart([&](Text part) {
        if (name.isNull())
            name = part;
        else
            visit(std::exchange(name, {}).toString(), part);
    });
}

qsizetype Text::size() const {
    qsizetype parts = 0;
    if (isArray() || isObject())
        forEachPart([&](Text /*part*/) { ++parts; });
    return isObject() ? parts / 2 : parts;
}

QString Text::toString() const {
    if (!isString())
        return {};
    QByteArrayView rest = text_.sliced(1).chopped(1);
    if (!rest.contains('\\'))
        return fromUtf8(rest);
    QString text;
    text.reserve(rest.size());
    for (qsizetype slash = 0; (slash = rest.indexOf('\\')) >= 0;) {
        text += fromUtf8(rest.first(slash));
        rest = rest.sliced(slash + 1);
        if (rest.front() == 'u') {
            ushort unit = 0;
            std::from_chars(rest.data() + 1, rest.data() + 5, unit, 16);
            text += QChar(unit);
            rest = rest.sliced(5);
        } else if (const qsizetype known = escapeLetters.indexOf(rest.front()); known >= 0) {
            text += QLatin1Char(escapeMeanings[known]);
            rest = rest.sliced(1);
        }
    }
    text += fromUtf8(rest);
    return text;
}

QJsonValue Text::toValue() const {
    if (isString())
        return toString();
    if (isArray() || isObject())
        return parseUncounted(QByteArray::fromRawData(text_.data(), text_.size()), {});
    return parseUncounted('[' + text_.toByteArray() + ']', {})[0];
}

QByteArray Text::compact() const {
    QByteArray out;
    out.reserve(text_.size());
    for (const char* at = text_.begin(); (at = std::find_if_not(at, text_.end(), isSpace)) != text_.end();) {
        const auto endsRun = [](char mark) { return mark == '"' || isSpace(mark); };
        const bool isText = *at == '"';
        const QByteArrayView run(at, isText ? pastString(at, text_.end())
                                            : std::find_if(at, text_.end(), endsRun));
        if (isText && !isStrictString(run))
            appendString(out, Text(run).toString());
        else
            out += run;
        at = run.end();
    }
    return out;
}

qsizetype countValues(QByteArrayView text) {
    qsizetype count = 0;
    bool expectsValue = true;
    for (const char* at = text.begin(); at && at != text.end();
         at = *at == '"' ? pastString(at, text.end()) : at + 1) {
        if (isSpace(*at))
            continue;
        count += int(expectsValue && *at != ']' && *at != '}');
        expectsValue = *at == ',' || *at == '[' || *at == '{';
    }
    return count;
}

bool hasTooManyValues(QByteArrayView text) {
    return text.size() > limits::jsonValues && countValues(text) > limits::jsonValues;
}

Error tooManyValues(const Message& subject) {
    return {ErrorCode::TooLarge,
            Message("%1 has more than %2 JSON values.").arg(subject, limits::jsonValues)};
}

Error malformed(const Message& subject, const Message& problem, QByteArrayView before) {
    return {ErrorCode::Validation, Message("%1 is not valid JSON in UTF-8: %2 on line %3.")
                                       .arg(subject, problem, before.count('\n') + 1)};
}

void appendString(QByteArray& out, QStringView text) {
    out += '"';
    for (qsizetype at = 0; at < text.size(); ++at) {
        const char16_t unit = text[at].unicode();
        const bool isPair =
            QChar::isHighSurrogate(unit) && at + 1 < text.size() && text[at + 1].isLowSurrogate();
        if (unit >= ' ' && unit < 0x80 && unit != '"' && unit != '\\') {
            out += char(unit);
        } else if (const qsizetype known = unit < 0x80 ? escapeMeanings.indexOf(char(unit)) : -1;
                   known >= 0) {
            out.append('\\').append(escapeLetters[known]);
        } else if (isPair) {
            out += text.sliced(at++, 2).toUtf8();
        } else if (unit < ' ' || QChar::isSurrogate(unit) || unit == QChar::ByteOrderMark) {
            out.append("\\u").append(QByteArray::number(unit, 16).rightJustified(4, '0'));
        } else {
            out += text.sliced(at, 1).toUtf8();
        }
    }
    out += '"';
}

} // namespace baton::json
