#include "core/api/Gate.h"

#include "core/api/feather/Envelope.h"
#include "core/base/Urls.h"

namespace baton::api {
namespace {

QString baseUrlOf(const http::Request& request) {
    return "http://" + request.headers["host"];
}

void checkProvenance(const http::Request& request) {
    // A name that an attacker has pointed at 127.0.0.1 still shows in Host. The port is free, for tunnels.
    const QUrl own(baseUrlOf(request), QUrl::StrictMode);
    if (!isLoopback(own.host()) || own.authority().contains('@') || !own.path().isEmpty() || own.hasQuery() ||
        own.hasFragment())
        throw Error(ErrorCode::Forbidden, "The Host header does not name this machine.",
                    "Use 127.0.0.1 or localhost.", {{"field", "Host"}});
    const bool isInspector =
        request.path.startsWith(Gate::inspectorPath) && request.headers["origin"] == "devtools://devtools";
    if (!isInspector && request.headers.contains("origin") && request.headers["origin"] != baseUrlOf(request))
        throw Error(ErrorCode::Forbidden,
                    "The Origin header is another site's, and web pages may not call the broker.", {},
                    {{"field", "Origin"}});
}

} // namespace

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
            const Principal who =
                identify ? identify(request) : broker_.tokens().authenticate(tokenOf(request));
            return handler({broker_, tickets_, who, request, baseUrlOf(request)});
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

http::Site Gate::site() const {
    return {std::bind_front(&Gate::handle, this), std::bind_front(&Gate::bodyLimit, this),
            [](const http::Request& request, const Error& error) {
                return request.path.startsWith(feather::prefix) ? feather::failure(error)
                                                                : http::Response::error(error);
            }};
}

qsizetype Gate::bodyLimit(const http::Request& head) const {
    if (head.method != "PUT" && !head.path.endsWith("/browser"))
        return limits::httpBody;
    checkProvenance(head);
    broker_.tokens().authenticate(tokenOf(head));
    return limits::state;
}

Task<http::Response> Gate::handle(http::Request request) const {
    checkProvenance(request);
    return router_.dispatch(std::move(request));
}

} // namespace baton::api
