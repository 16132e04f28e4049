#pragma once

#include <QtGlobal>

#include <optional>

class QAbstractSocket;

namespace baton::http {

/// The id of the user whose program is at the other end. Nothing unless that program is on this machine
/// and still has the connection open. This asks Linux, so another system needs a way of its own.
std::optional<uint> peerUserOf(const QAbstractSocket& socket);

} // namespace baton::http
