#pragma once

#include "core/protocol/Commands.h"
#include "core/protocol/Events.h"

#include <QJsonObject>

/// The text messages of the console's WebSocket.
namespace baton::protocol {

/// With an `id` above 0 the broker replies.
QString encode(Command command, int id = 0);
QString encode(Event event);

/// A record is encoded once, and then put into the changes and snapshots of many consoles.
QString encodeRecord(TakeoverView takeover);
QString encodeRecord(SessionView session);
QString encodeTakeoverChange(int number, const QString& record);
QString encodeSessionChange(int number, const QString& record);
QString encodeSnapshot(const QStringList& takeovers, const QStringList& sessions);

/// Throws for an unknown type or a mistyped field.
Command decodeCommand(const QJsonObject& message);
/// Nothing for an unknown type, which a newer broker may send.
std::optional<Event> decodeEvent(const QString& text);

} // namespace baton::protocol
