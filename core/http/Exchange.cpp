#include "core/http/Exchange.h"

#include "core/base/Limits.h"
#include "core/base/Log.h"
#include "core/base/Tls.h"

#include <QSslSocket>

namespace baton::http {
namespace {

constexpr qsizetype readBuffer = 2 * limits::httpHead;
constexpr Duration lingerTime = 5s;
constexpr QByteArrayView endOfHead = "\r\n\r\n";

} // namespace

Exchange::Exchange(QTcpSocket* socket, const Site& site, QObject* parent)
    : QObject(parent), socket_(socket), site_(site), timer_(this) {
    socket_->setParent(this);
    socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket_->setReadBufferSize(readBuffer);
    connect(socket_, &QTcpSocket::readyRead, this, &Exchange::advance);
    connect(socket_, &QTcpSocket::bytesWritten, this, &Exchange::advance, Qt::QueuedConnection);
    if (const auto* secure = qobject_cast<QSslSocket*>(socket_))
        connect(secure, &QSslSocket::encryptedBytesWritten, this, &Exchange::advance, Qt::QueuedConnection);
    connect(socket_, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Exchange::timeUp);
    timer_.start(limits::httpRequestTime);
}

void Exchange::refuse(const Error& error) {
    respond(site_.refuse(parser_ ? parser_->request() : Request(), error), false, true);
}

void Exchange::advance() {
    // Closing with input unread would reset the connection, and the client might lose the answer.
    if (stage_ == Stage::Closing || stage_ == Stage::Streaming)
        socket_->skip(socket_->bytesAvailable());
    // The next request waits for the last answer to leave, so a client that never reads piles up nothing.
    if (stage_ == Stage::Idle && socket_->bytesAvailable() > 0 && tls::unsent(*socket_) == 0)
        enter(Stage::Reading);
    if (stage_ != Stage::Reading)
        return;
    try {
        if ((parser_ || readHead()) && readBody())
            answer(parser_->request());
    } catch (const Error& error) {
        refuse(error);
    }
}

bool Exchange::readHead() {
    const QByteArray start = socket_->peek(limits::httpHead);
    const auto end = start.indexOf(endOfHead);
    if (end < 0 && start.size() == limits::httpHead)
        throw Error(
            ErrorCode::HeadersTooLarge,
            QString("The request's address and headers are larger than %1 bytes.").arg(limits::httpHead));
    if (end < 0)
        return false;

    const auto size = end + endOfHead.size();
    Request head = parser_.emplace(QByteArrayView(start).first(size)).request();
    head.peer = socket_->peerAddress().toString();
    if (!parser_->isDone())
        parser_->limitBody(site_.bodyLimit(head));
    // Qt's WebSocket server reads the handshake for itself.
    if (!head.wantsWebSocket())
        socket_->skip(size);
    else if (!parser_->isDone())
        throw Error(ErrorCode::Validation, "A WebSocket request cannot have a body.");
    if (!parser_->isDone() && head.headers["expect"].toLower() == "100-continue")
        socket_->write("HTTP/1.1 100 Continue\r\n\r\n");
    return true;
}

bool Exchange::readBody() {
    while (!parser_->isDone() && socket_->bytesAvailable() > 0) {
        const QByteArray bytes = socket_->peek(readBuffer);
        const auto used = parser_->feedBody(bytes);
        if (used == 0 && bytes.size() > limits::httpHead)
            throw Error(ErrorCode::Validation,
                        "The request is not valid HTTP: a chunk's header is too long.");
        if (used == 0)
            break;
        socket_->skip(used);
    }
    return parser_->isDone();
}

Task<> Exchange::answer(Request request) {
    const QPointer self(this);
    const bool keepAlive = parser_->keepsAlive() && !request.wantsWebSocket();
    const bool withBody = request.method != "HEAD";
    request.peer = socket_->peerAddress().toString();
    request.caller = this;
    enter(Stage::Answering);

    const auto refuse = site_.refuse;
    Response response;
    try {
        response = co_await site_.handle(request);
    } catch (const Error& error) {
        response = refuse(request, error);
        if (response.status >= 500)
            log::warning(error.message());
    } catch (const std::exception& failure) {
        log::warning(QString("A request failed: %1").arg(failure.what()));
        response =
            refuse(request, Error(ErrorCode::Internal, "The broker failed.", "Its log has the cause."));
    }
    if (!self)
        co_return;
    if (response.stream && withBody) {
        enter(Stage::Streaming);
        socket_->write(serialize(response, false, true));
        response.stream(socket_);
        co_return;
    }
    if (!response.upgrade) {
        respond(response, keepAlive, withBody);
        co_return;
    }
    socket_->disconnect(this);
    socket_->setReadBufferSize(0);
    emit upgraded(socket_, response.upgrade);
    deleteLater();
}

void Exchange::respond(const Response& response, bool keepAlive, bool withBody) {
    enter(keepAlive ? Stage::Idle : Stage::Closing);
    const bool heardAll = response.status < 400 || socket_->bytesAvailable() == 0;
    const bool mayClose = !keepAlive && heardAll && parser_ && parser_->isDone();
    parser_.reset();
    socket_->write(serialize(response, keepAlive, withBody));
    socket_->flush();
    if (mayClose)
        socket_->disconnectFromHost();
}

void Exchange::enter(Stage stage) {
    stage_ = stage;
    switch (stage) {
    case Stage::Idle: timer_.start(limits::httpIdleTime); break;
    case Stage::Reading: timer_.start(limits::httpRequestTime); break;
    case Stage::Answering:
    case Stage::Streaming: timer_.stop(); break;
    case Stage::Closing: timer_.start(lingerTime); break;
    }
}

void Exchange::timeUp() {
    if (stage_ == Stage::Reading)
        refuse({ErrorCode::RequestTimeout,
                QString("The request did not arrive within %1 seconds.").arg(limits::httpRequestTime / 1s)});
    else
        deleteLater();
}

} // namespace baton::http
