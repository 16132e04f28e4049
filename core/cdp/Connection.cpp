#include "core/cdp/Connection.h"

#include "core/base/Json.h"

namespace baton::cdp {
namespace {

Error browserGone() {
    return {ErrorCode::BrowserUnreachable, "The connection to the browser was lost."};
}

Answer failedAnswer() {
    const Answer answer;
    answer.reject(browserGone());
    return answer;
}

} // namespace

Connection::Connection(LaterPtr<Transport> transport) : transport_(std::move(transport)) {
    connect(transport_.get(), &Transport::received, this, &Connection::receive);
    connect(transport_.get(), &Transport::lost, this, &Connection::close);
}

Answer Connection::call(const QString& sessionId, const QString& method, const QJsonObject& params) {
    if (!open_)
        return failedAnswer();
    const Answer answer;
    calls_.insert(++lastId_, {sessionId, method, answer});
    QJsonObject message{{"id", lastId_}, {"method", method}, {"params", params}};
    if (!sessionId.isEmpty())
        message.insert("sessionId", sessionId);
    transport_->send(json::compact(message));
    return answer;
}

void Connection::listen(const QString& sessionId, QObject* context, Listener listener) {
    subscriptions_.insert(sessionId, {context, std::move(listener)});
}

void Connection::close() {
    if (!std::exchange(open_, false))
        return;
    transport_->close();
    emit closed();
    failCalls([](const Call& /*call*/) { return true; }, browserGone());
}

void Connection::receive(const QByteArray& text) {
    if (!open_)
        return;
    const Message message = Message::parse(text);
    if (message.json.contains(u"id")) {
        const Call call = calls_.take(message.json[u"id"].toInt());
        if (message.json.contains(u"error"))
            call.answer.reject({ErrorCode::BrowserUnreachable,
                                QString("The browser refused %1: %2.")
                                    .arg(call.method, message.json[u"error"][u"message"].toString())});
        else
            call.answer.resolve(message.json[u"result"].toObject());
        return;
    }

    if (const auto subscription = subscriptions_.value(message.json[u"sessionId"].toString());
        subscription.context)
        subscription.listener(message);
    if (message.method() == u"Target.detachedFromTarget") {
        const QString ended = message.params().value(u"sessionId").toString();
        subscriptions_.remove(ended);
        failCalls([&](const Call& call) { return call.sessionId == ended; },
                  {ErrorCode::Conflict, "The page was closed."});
    }
}

void Connection::failCalls(const std::function<bool(const Call&)>& which, const Error& error) {
    // Collected first, because a resumed caller may make new calls.
    std::vector<Answer> failing;
    calls_.removeIf([&](QHash<int, Call>::iterator call) {
        if (!which(*call))
            return false;
        failing.push_back(call->answer);
        return true;
    });
    for (const Answer& answer : failing)
        answer.reject(error);
}

Answer Session::call(const QString& method, const QJsonObject& params, Duration timeout) const {
    return send(method, params)
        .rejectAfter(timeout,
                     {ErrorCode::BrowserUnreachable, QString("The browser did not answer %1.").arg(method)});
}

Answer Session::send(const QString& method, const QJsonObject& params) const {
    return connection_ ? connection_->call(id_, method, params) : failedAnswer();
}

void Session::listen(QObject* context, Listener listener) const {
    if (connection_)
        connection_->listen(id_, context, std::move(listener));
}

} // namespace baton::cdp
