#include "core/protocol/Wire.h"

#include "core/protocol/Codec.h"

namespace baton::protocol {

QString encode(Command command, int id) {
    QJsonObject message = codec::writeMessage(std::move(command));
    if (id > 0)
        message.insert("id", id);
    return json::compact(message);
}

QString encode(Event event) {
    return json::compact(codec::writeMessage(std::move(event)));
}

Command decodeCommand(const QJsonObject& message) {
    auto command = codec::readMessage<Command>(message);
    if (!command)
        throw Error::invalid("type", "is not a known command");
    return std::move(*command);
}

std::optional<Event> decodeEvent(const QString& text) {
    return codec::readMessage<Event>(json::parseObject(text.toUtf8(), "The broker's message"));
}

} // namespace baton::protocol
