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

QString encodeRecord(TakeoverView takeover) {
    return json::compact(codec::write(takeover).toObject());
}

QString encodeRecord(SessionView session) {
    return json::compact(codec::write(session).toObject());
}

QString encodeTakeoverChange(int number, const QString& record) {
    return QString(R"({"type":"change","number":%1,"takeover":%2})").arg(QString::number(number), record);
}

QString encodeSessionChange(int number, const QString& record) {
    return QString(R"({"type":"change","number":%1,"session":%2})").arg(QString::number(number), record);
}

QString encodeSnapshot(const QStringList& takeovers, const QStringList& sessions) {
    return QString(R"({"type":"snapshot","takeovers":[%1],"sessions":[%2]})")
        .arg(takeovers.join(','), sessions.join(','));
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
