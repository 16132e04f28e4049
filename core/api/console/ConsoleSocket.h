#pragma once

#include "core/base/Error.h"
#include "core/base/Ownership.h"
#include "core/protocol/Wire.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWebSocket>

namespace baton::api {

/// The broker's end of a console's WebSocket. It drops a console that falls silent or stops reading.
class ConsoleSocket : public QObject {
    Q_OBJECT

public:
    /// Takes over the socket.
    ConsoleSocket(QWebSocket* socket, Duration longestSilence);

    void send(const protocol::Event& event);
    void sendText(const QString& event);
    void sendFrame(const QByteArray& frame);
    void sendError(int id, const Error& error);
    /// Says why, then hangs up. Nothing is received afterwards.
    void close(const Error& why);
    /// Answered by `roundTrip`.
    void ping();
    /// Keeps a lease until all that has been sent has left this process.
    void holdUntilSent(Lease lease);
    bool hasEnded() const { return ended_; }

signals:
    /// `id` is 0 unless the console wants a reply.
    void received(const baton::protocol::Command& command, int id);
    /// Emitted once. `silentFor` is 0 unless it was dropped for its silence.
    void gone(baton::Duration silentFor);
    void roundTrip(baton::Duration time);

private:
    void receive(const QString& text);
    void flush();
    void checkSilence();
    void end(Duration silentFor);

    LaterPtr<QWebSocket> socket_;
    Duration longestSilence_;
    QElapsedTimer sinceHeard_;
    QTimer pulse_;
    Lease untilSent_;
    bool ended_ = false;
};

} // namespace baton::api
