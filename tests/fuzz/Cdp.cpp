// The input is a CDP message, or a picture in base64. Whatever is sliced must agree with Qt, which parses.

#include "core/chromium/cdp/Envelope.h"
#include "core/chromium/cdp/Message.h"
#include "core/chromium/tab/Base64.h"
#include "tests/fuzz/Fuzz.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace baton;
using namespace baton::fuzz;
using cdp::Envelope;

namespace {

auto membersOf(const Envelope& envelope) {
    return std::array{envelope.id,     envelope.method, envelope.params,
                      envelope.result, envelope.error,  envelope.sessionId};
}

void checkAgainstParser(const Envelope& envelope, const QJsonObject& parsed) {
    const QJsonDocument written = QJsonDocument::fromJson(envelope.toText());
    check(written.isObject(), "valid JSON is still valid once sliced and joined");
    for (const QString name : {"id", "method", "params", "result", "error", "sessionId"}) {
        const QJsonValue value = parsed[name];
        const bool isText = name == u"method" || name == u"sessionId";
        const bool isAbsent = value.isNull() || (isText && value == "");
        // Qt also reads a lone U+FEFF as an empty text.
        check((isAbsent && written[name].isUndefined()) || (!value.isNull() && written[name] == value),
              "each member is what a parser reads");
    }
    check(envelope.readParams() == parsed[u"params"].toObject(), "the params are what a parser reads");
    check(envelope.readResult() == parsed[u"result"].toObject(), "the result is what a parser reads");
}

void checkEnvelope(const QByteArray& text, const QJsonDocument& parsed) {
    const auto envelope = Envelope::slice(text);
    if (!envelope)
        return;
    const QByteArray joined = envelope->toText();
    check(!joined.contains('\0'), "nothing ends a message on a pipe early");
    const auto again = Envelope::slice(joined);
    check(again && membersOf(*again) == membersOf(*envelope), "joining and slicing again changes no member");
    if (parsed.isObject())
        checkAgainstParser(*envelope, parsed.object());
}

/// Any JSON at all can be a payload.
void checkAsPayload(const QJsonDocument& parsed) {
    const QByteArray params = parsed.toJson(QJsonDocument::Compact);
    const QByteArray text = Envelope{.id = "1", .method = "A.b", .params = params, .sessionId = "S"}.toText();
    const auto envelope = Envelope::slice(text);
    check(envelope && envelope->params == params && envelope->sessionId == "S", "a payload is sliced whole");
}

void checkMessage(const QByteArray& text, const QJsonDocument& parsed) {
    const auto message = cdp::Message::parse(text);
    // The slicer takes the first of a repeated name and Qt the last, and no browser repeats one.
    const auto isRepeated = [&](const char* name) { return text.count(name) > 1; };
    if (!parsed.isObject() || text.contains("\\u00") ||
        std::ranges::any_of(std::array{"\"method\"", "\"params\"", "\"data\""}, isRepeated))
        return;
    check(message.method() == parsed[u"method"].toString(), "the method is what a parser reads");
    if (message.method() != u"Page.screencastFrame")
        return check(message.json == parsed.object(), "only a frame has anything left out");
    check(message.params().value(u"metadata") == parsed[u"params"][u"metadata"],
          "a frame keeps its metadata");
    check(chromium::decodeBase64(message.picture) ==
              chromium::decodeBase64(parsed[u"params"][u"data"].toString().toLatin1()),
          "the picture is what a parser reads");
}

void checkBase64(const QByteArray& bytes) {
    check(chromium::decodeBase64(bytes.toBase64()) == bytes, "bytes survive base64");
    if (const QByteArray decoded = chromium::decodeBase64(bytes); !decoded.isEmpty()) {
        const auto reference = QByteArray::fromBase64Encoding(bytes, QByteArray::AbortOnBase64DecodingErrors);
        check(reference && *reference == decoded, "what decodes is base64, and Qt decodes it alike");
    }
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QByteArray text = bytesOf(data, size);
    const QJsonDocument parsed = QJsonDocument::fromJson(text);
    checkEnvelope(text, parsed);
    if (!parsed.isNull())
        checkAsPayload(parsed);
    checkMessage(text, parsed);
    checkBase64(text);
    return 0;
}
