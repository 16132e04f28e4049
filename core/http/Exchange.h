#pragma once

#include "core/base/Async.h"
#include "core/base/Limits.h"
#include "core/http/Parser.h"

#include <QTcpSocket>

namespace baton::http {

using Handler = std::function<Task<Response>(Request)>;
/// What a server does with its requests. An `Error` from either of the first two becomes the answer.
struct Site {
    Handler handle;
    /// How large a body may follow a head.
    std::function<qsizetype(const Request&)> bodyLimit = [](const Request& /*head*/) {
        return limits::httpBody;
    };
    /// The request is empty if its head could not be read.
    std::function<Response(const Request&, const Error&)> refuse =
        [](const Request& /*request*/, const Error& error) { return Response::error(error); };
};

/// One client's connection: it reads a request, waits for the answer, writes it, and starts again.
/// A client that is slow, silent or gone costs only its own buffers. It deletes itself.
class Exchange : public QObject {
    Q_OBJECT

public:
    Exchange(QTcpSocket* socket, const Site& site, QObject* parent);

    /// Answers with the error and hangs up.
    void refuse(const Error& error);

signals:
    /// Hands on the socket, with the request still unread.
    void upgraded(QTcpSocket* socket, const std::function<void(QWebSocket*)>& accept);

private:
    enum class Stage { Idle, Reading, Answering, Streaming, Closing };

    void advance();
    bool readHead();
    bool readBody();
    Task<> answer(Request request);
    void respond(const Response& response, bool keepAlive, bool withBody);
    void enter(Stage stage);
    void timeUp();

    QTcpSocket* socket_;
    const Site& site_;
    Stage stage_ = Stage::Idle;
    std::optional<Parser> parser_;
    QTimer timer_;
};

} // namespace baton::http
