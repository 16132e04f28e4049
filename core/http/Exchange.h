#pragma once

#include "core/base/Async.h"
#include "core/http/Parser.h"

#include <QTcpSocket>

namespace baton::http {

using Handler = std::function<Task<Response>(Request)>;

/// One client's connection: it reads a request, waits for the answer, writes it, and starts again.
/// A client that is slow, silent or gone costs only its own buffers. It deletes itself.
class Exchange : public QObject {
    Q_OBJECT

public:
    Exchange(QTcpSocket* socket, Handler handler, QObject* parent);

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
    Stage stage_ = Stage::Idle;
    std::optional<Parser> parser_;
    QTimer timer_;
};

} // namespace baton::http
