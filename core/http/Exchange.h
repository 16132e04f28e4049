#pragma once

#include "core/async/Task.h"
#include "core/types/Limits.h"
#include "core/http/BodyMemory.h"
#include "core/http/Parser.h"

#include <QTcpSocket>

namespace baton::http {

using Handler = std::function<Task<Response>(Request)>;

/// The terms on which a body is read.
struct Admission {
    qsizetype limit = limits::publicBody;
    /// Whose share of the memory it takes. A stranger has none, and needs none for so small a body.
    QString caller;
};
/// Judges a request by its head, before any of its body is read.
using Admit = std::function<Admission(const Request&)>;

/// What a server does with its requests. An `Error` from either of the first two becomes the answer.
struct Site {
    Handler handle;
    Admit admit = [](const Request& /*head*/) { return Admission(); };
    /// The request is empty if its head could not be read.
    std::function<Response(const Request&, const Error&)> refuse =
        [](const Request& /*request*/, const Error& error) { return Response::error(error); };
    std::shared_ptr<BodyMemory> memory = std::make_shared<BodyMemory>();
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
    enum class Stage { Idle, Reading, WaitingForRoom, Answering, Streaming, Closing };

    void advance();
    bool readHead();
    Task<> awaitRoom(Deferred<Lease> room);
    void inviteBody();
    bool readBody();
    Task<> answer(Request request);
    void respond(const Response& response, bool keepAlive, bool withBody);
    void enter(Stage stage);
    void timeUp();

    QTcpSocket* socket_;
    const Site& site_;
    Stage stage_ = Stage::Idle;
    std::optional<Parser> parser_;
    /// Of the body that is being read.
    QString caller_;
    Lease room_;
    qsizetype values_ = 0;
    QTimer timer_;
};

} // namespace baton::http
