// The input is a text message of the console's WebSocket, tried in both directions.

#include "core/json/Json.h"
#include "core/protocol/Codec.h"
#include "core/protocol/Wire.h"
#include "tests/fuzz/Fuzz.h"

#include <QJsonArray>

using namespace baton;
using namespace baton::fuzz;
using namespace baton::protocol;

namespace {

QJsonObject parse(const QString& text) {
    return json::parseObject(text.toUtf8(), "The message");
}

/// Whether `kept` has the value of `sent` wherever both have one. Unknown fields go, and absent ones get
/// defaults.
bool agrees(const QJsonValue& kept, const QJsonValue& sent) {
    if (sent.isNull() || sent.isUndefined())
        return true;
    if (kept.isObject() && sent.isObject())
        return std::ranges::all_of(kept.toObject().keys(),
                                   [&](const QString& name) { return agrees(kept[name], sent[name]); });
    if (kept.isArray() && sent.isArray()) {
        const QJsonArray ours = kept.toArray();
        const QJsonArray theirs = sent.toArray();
        return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), agrees);
    }
    return kept.isDouble() && sent.isDouble() ? kept.toDouble() == sent.toDouble() : kept == sent;
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QString text = QString::fromUtf8(bytesOf(data, size));
    if (const auto command = unlessRefused([&] { return decodeCommand(parse(text)); })) {
        const QString again = encode(*command);
        check(agrees(parse(again), parse(text)), "a command holds what was sent");
        check(encode(decodeCommand(parse(again))) == again, "a command survives the wire");
    }
    const auto event = unlessRefused([&] { return decodeEvent(text); }).value_or(std::nullopt);
    // A console replaces unknown values, leaves out malformed records, and prefers a text's parts to its
    // English.
    const bool isExact = event && !json::compact(parse(text)).contains("_parts\"") &&
                         unlessRefused([&] { return codec::readMessage<Event>(parse(text)); }).has_value();
    if (isExact) {
        const QString again = encode(*event);
        check(agrees(parse(again), parse(text)), "an event holds what was sent");
        check(encode(decodeEvent(again).value()) == again, "an event survives the wire");
    }
    return 0;
}
