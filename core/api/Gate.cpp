#include "core/api/Gate.h"

#include "core/api/Provenance.h"
#include "core/api/feather/Envelope.h"
#include "core/base/Log.h"

#include <QTcpSocket>

namespace baton::api {
namespace {

void streamWhileValid(const Call& call, const std::function<void(QTcpSocket*)>& stream, QTcpSocket* socket) {
    call.onRevoked(socket, [socket] { socket->abort(); });
    stream(socket);
}

/// Hangs up on a call that is still waiting, or still streaming, when its token is revoked.
Task<http::Response> whileValid(Call call, Gate::Handler handler) {
    const QObject waiting;
    call.onRevoked(&waiting, [caller = call.request.caller] {
        if (caller)
            caller->deleteLater();
    });
    http::Response response = co_await handler(call);
    if (response.stream)
        response.stream = std::bind_front(streamWhileValid, call, response.stream);
    co_return response;
}

} // namespace

void Call::onRevoked(const QObject* owner, const std::function<void()>& act) const {
    QObject::connect(&broker.tokens(), &broker::Tokens::revoked, owner,
                     [own = who.id, act](const QString& id) {
                         if (id == own)
                             act();
                     });
}

QString tokenOf(const http::Request& request) {
    static const QByteArray scheme = "bearer ";
    const QByteArray authorization = request.headers["authorization"];
    if (authorization.toLower().startsWith(scheme))
        return authorization.mid(scheme.size()).trimmed();
    return request.headers["x-feather-token"];
}

void Gate::add(const QByteArray& method, const QByteArray& pattern, Handler handler, Identify identify) {
    router_.add(
        method, pattern,
        [this, handler = std::move(handler), identify = std::move(identify)](const http::Request& request) {
            const Call call{broker_, tickets_, signIn(request, identify), request,
                            baseUrlOf(request, broker_.settings())};
            return whileValid(call, handler);
        });
}

void Gate::addPublic(const QByteArray& method, const QByteArray& pattern, http::Handler handler) {
    router_.add(method, pattern, std::move(handler));
}

void Gate::addPublic(const QByteArray& pattern, std::function<http::Response(const http::Request&)> handler) {
    addPublic("GET", pattern, [handler = std::move(handler)](const http::Request& request) {
        return http::ready(handler(request));
    });
}

http::Site Gate::site() {
    return {std::bind_front(&Gate::handle, this), std::bind_front(&Gate::bodyLimit, this),
            [](const http::Request& request, const Error& error) {
                return request.path.startsWith(feather::prefix) ? feather::failure(error)
                                                                : http::Response::error(error);
            }};
}

qsizetype Gate::bodyLimit(const http::Request& head) {
    if (head.method != "PUT" && !head.path.endsWith("/browser"))
        return limits::httpBody;
    checkProvenance(head, broker_.settings(), {});
    signIn(head, {});
    return limits::state;
}

Task<http::Response> Gate::handle(http::Request request) const {
    checkProvenance(request, broker_.settings(),
                    request.path.startsWith(inspectorPath) ? "devtools://devtools" : "");
    return router_.dispatch(std::move(request));
}

Principal Gate::signIn(const http::Request& request, const Identify& identify) {
    try {
        return identify ? identify(request) : broker_.tokens().authenticate(tokenOf(request));
    } catch (const Error& error) {
        // A good token always passes, or one stale console would shut out everybody at its address.
        if (error.code() == ErrorCode::Unauthorized && broker_.settings().isShared()) {
            const QString source = sourceOf(request, broker_.settings());
            failures_.admit(source);
            failures_.noteWrong(source);
            log::info("A sign-in failed from " + source);
        }
        throw;
    }
}

} // namespace baton::api
