#include "core/cdp/SocketTransport.h"

#include "core/base/Language.h"
#include "core/base/Limits.h"
#include "core/base/WebSockets.h"

namespace baton::cdp {

SocketTransport::SocketTransport(const Address& address) {
    tune(socket_, limits::cdpMessage);
    // Chromium hangs up on a message that comes in several frames.
    socket_.setOutgoingFrameSize(limits::cdpMessage);
    connect(&socket_, &QWebSocket::connected, this, [this] { opened_.resolve(); });
    connect(&socket_, &QWebSocket::textMessageReceived, this,
            [this](const QString& message) { emit received(message.toUtf8()); });
    connect(&socket_, &QWebSocket::disconnected, this, [this] {
        if (socket_.closeCode() == QWebSocketProtocol::CloseCodeTooMuchData)
            warnOfOversize();
    });
    onFailure(socket_, this, [this, address](const QString& reason) {
        opened_.reject(address.unreachable(reason));
        emit lost();
    });
    opened_.rejectAfter(connectTimeout, address.unreachable(phrase("it does not answer")));
    socket_.open(address.request());
}

void SocketTransport::send(const QByteArray& message) {
    socket_.sendTextMessage(QString::fromUtf8(message));
    socket_.flush();
}

qint64 SocketTransport::backlog() const {
    return unsent(socket_);
}

void SocketTransport::close() {
    socket_.close();
}

} // namespace baton::cdp
