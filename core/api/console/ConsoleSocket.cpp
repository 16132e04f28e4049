#include "core/api/console/ConsoleSocket.h"

#include "core/json/Json.h"
#include "core/net/WebSockets.h"
#include "core/platform/Log.h"
#include "core/types/Limits.h"

namespace baton::api {
namespace {

constexpr int pingsPerSilence = 5;

} // namespace

ConsoleSocket::ConsoleSocket(QWebSocket* socket, Duration longestSilence, std::function<Deferred<>()> synced)
    : socket_(socket), longestSilence_(longestSilence), synced_(std::move(synced)) {
    socket->setParent(nullptr);
    tune(*socket, limits::consoleMessage);
    sinceHeard_.start();
    connect(socket, &QWebSocket::textMessageReceived, this, &ConsoleSocket::receive);
    connect(socket, &QWebSocket::binaryMessageReceived, this,
            [this] { close({ErrorCode::Validation, "A console's messages must be text."}); });
    connect(socket, &QWebSocket::pong, this, [this](quint64 elapsed) {
        sinceHeard_.start();
        emit roundTrip(Duration(elapsed));
    });
    connect(socket, &QWebSocket::bytesWritten, this, [this] {
        if (untilSent_ && unsent(*socket_) == 0)
            untilSent_.reset();
    });
    // This is queued because a failed write emits the signal in the middle of a broadcast.
    connect(socket, &QWebSocket::disconnected, this, [this] { end(0ms); }, Qt::QueuedConnection);
    connect(&pingTimer_, &QTimer::timeout, this, &ConsoleSocket::checkSilence);
    pingTimer_.start(longestSilence_ / pingsPerSilence);
}

void ConsoleSocket::send(const protocol::Event& event) {
    if (std::holds_alternative<protocol::Reply>(event))
        queue_.holdUntil(synced_());
    post(protocol::encode(event));
}

void ConsoleSocket::sendChange(const QString& event) {
    queue_.holdUntil(synced_());
    post(event);
}

void ConsoleSocket::post(const QString& event) {
    queue_.post(event.size(), [this, event] { write(event); });
    if (queue_.heldBytes() > 0)
        flush();
}

void ConsoleSocket::write(const QString& event) {
    socket_->sendTextMessage(event);
    flush();
}

void ConsoleSocket::sendFrame(const QByteArray& frame) {
    socket_->sendBinaryMessage(frame);
    flush();
}

void ConsoleSocket::sendError(int id, const Error& error) {
    send(protocol::refusalOf(id, error));
}

void ConsoleSocket::close(const Error& why) {
    if (ended_)
        return;
    write(protocol::encode(protocol::refusalOf(0, why)));
    socket_->close(QWebSocketProtocol::CloseCodePolicyViolated);
    end(0ms);
}

void ConsoleSocket::ping() {
    socket_->ping();
    flush();
}

void ConsoleSocket::holdUntilSent(Lease lease) {
    queue_.post(0, [this, lease = std::move(lease)] {
        if (unsent(*socket_) > 0)
            untilSent_ = lease;
    });
}

void ConsoleSocket::receive(const QString& text) {
    if (ended_)
        return;
    sinceHeard_.start();
    int id = 0;
    try {
        const QJsonObject message = json::parseObject(text.toUtf8(), "The message");
        id = message[u"id"].toInt();
        const auto bytes = static_cast<qsizetype>(sizeof(protocol::Command) + text.size() * sizeof(QChar));
        emit received(protocol::decodeCommand(message), id, bytes);
    } catch (const Error& error) {
        sendError(id, error);
    }
}

void ConsoleSocket::flush() {
    socket_->flush();
    if (unsent(*socket_) + queue_.heldBytes() > limits::consoleBacklog) {
        log::warning(QString("A console was dropped, because it left more than %1 MiB unread.")
                         .arg(limits::consoleBacklog / limits::mebibyte));
        socket_->abort();
    }
}

void ConsoleSocket::checkSilence() {
    const Duration silence(sinceHeard_.elapsed());
    if (silence < longestSilence_)
        return ping();
    end(silence);
    socket_->abort();
}

void ConsoleSocket::end(Duration silentFor) {
    pingTimer_.stop();
    if (!std::exchange(ended_, true))
        emit gone(silentFor);
}

} // namespace baton::api
