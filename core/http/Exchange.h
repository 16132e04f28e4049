#pragma once

#include "core/base/Async.h"
#include "core/http/Parser.h"

#include <QTcpSocket>

namespace baton::http {

using Handler = std::function<Task<Response>(Request)>;
/// How large a body may follow a head. An `Error` from it becomes the answer.
using BodyLimit = std::function<qsizetype(const Request&)>;

/// One client's connection: it reads a request, waits for the answer, writes it, and starts again.
/// A client that is slow, silent or gone costs only its own buffers. It deletes itself.
class Exchange : public QObject {
    Q_OBJECT

public:
    Exchange(QTcpSocket* socket, Handler handler, BodyLimit bodyLimit, QObject* parent);

    /// Answers with the error and hangs up.
    void refuse(const Error& error);

signals:
    /// Hands on the socket, with the request still unread.
    void upgraded(QTcpSocket* socket, const std::function<void(QWebSocket*)>& accept);

private:
    enum class Stage { Idle, Reading, Answering, Closing };

    void advance();
    bool readHead();
    bool readBody();
    Task<> answer(Request request);
    void respond(const Response& response, bool keepAlive, bool withBody);
    void enter(Stage stage);
    void timeUp();

    QTcpSocket* socket_;
    Handler handler_;
    BodyLimit bodyLimit_;
    Stage stage_ = Stage::Idle;
    std::optional<Parser> parser_;
    QTimer timer_;
};

} // namespace baton::http
