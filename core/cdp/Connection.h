#pragma once

#include "core/base/Async.h"
#include "core/base/Ownership.h"
#include "core/cdp/Message.h"
#include "core/cdp/Transport.h"

#include <QHash>
#include <QPointer>

namespace baton::cdp {

using Answer = Deferred<QJsonObject>;
using Listener = std::function<void(const Message&)>;

/// The one connection to a browser. Every call gets an outcome: it fails if its session or the
/// connection ends first.
class Connection : public QObject {
    Q_OBJECT

public:
    explicit Connection(LaterPtr<Transport> transport);

    Answer call(const QString& sessionId, const QString& method, const QJsonObject& params);
    /// Gives the events of one session to `listener`, for as long as the session and `context` live.
    void listen(const QString& sessionId, QObject* context, Listener listener);

    bool isOpen() const { return open_; }
    /// Emits `closed`, once, and then fails the calls that still wait.
    void close();

signals:
    void closed();

private:
    struct Call {
        QString sessionId;
        QString method;
        Answer answer;
    };
    struct Subscription {
        QPointer<QObject> context;
        Listener listener;
    };

    void receive(const QByteArray& text);
    void failCalls(const std::function<bool(const Call&)>& which, const Error& error);

    LaterPtr<Transport> transport_;
    QHash<int, Call> calls_;
    QHash<QString, Subscription> subscriptions_;
    int lastId_ = 0;
    bool open_ = true;
};

/// A handle on one session of a connection. It is safe to use after either has ended: calls then fail.
class Session {
public:
    static constexpr Duration patience = 15s;

    /// An empty id is the browser itself.
    explicit Session(Connection* connection, QString id = {}) : connection_(connection), id_(std::move(id)) {}

    const QString& id() const { return id_; }
    Session child(const QString& id) const { return Session(connection_, id); }

    /// Fails if the browser takes longer than `timeout`.
    Answer call(const QString& method, const QJsonObject& params = {}, Duration timeout = patience) const;
    /// With no time limit, for commands whose answer may never come or does not matter.
    Answer send(const QString& method, const QJsonObject& params = {}) const;
    void listen(QObject* context, Listener listener) const;

private:
    QPointer<Connection> connection_;
    QString id_;
};

} // namespace baton::cdp
