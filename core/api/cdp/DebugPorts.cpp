#include "core/api/cdp/DebugPorts.h"

#include "core/api/cdp/TargetRoutes.h"
#include "core/broker/SessionAccess.h"
#include "core/platform/Log.h"

namespace baton::api {

DebugPorts::DebugPorts(const ApiRouter& main, Gateway& gateway) : router_(main.broker(), main.tickets()) {
    const ApiRouter::Identify byUser = std::bind_front(&DebugPorts::identify, this);
    const auto keyOf = [this](const Call& call) { return sessionKeys_.value(call.request.port); };
    addTargetRoutes(router_, {"", byUser, keyOf, [keyOf](const Call& call, const QString& targetId) {
                                  return QString("ws://127.0.0.1:%1/devtools/").arg(call.request.port) +
                                         (targetId.isEmpty() ? "browser/" + keyOf(call) : "page/" + targetId);
                              }});
    for (const char* path : {"/devtools/browser", "/devtools/browser/{id}", "/devtools/page/{target}"})
        router_.add(
            "GET", path, [&gateway, keyOf](const Call& call) { return gateway.connectTo(call, keyOf(call)); },
            byUser);
    connect(&router_.broker().sessions(), &broker::Sessions::closed, this,
            [this](const broker::Session& session) {
                if (const auto closed = ports_.extract(session.record().key))
                    sessionKeys_.remove(closed.mapped().server->port());
            });
}

QString DebugPorts::admit(const Call& call, const SessionRecord& session) {
    // Behind a proxy, every caller has the proxy's user.
    if (call.broker.settings().behindProxy || !call.broker.sessions().byKey(session.key) ||
        !mayConnect(call.broker, call.who, session))
        return {};
    const auto user = call.request.peerUser();
    if (!user)
        return {};
    if (!ports_.contains(session.key)) {
        try {
            auto server = makeLater<http::Server>(ListenAddress{"127.0.0.1"}, router_.site());
            sessionKeys_.insert(server->port(), session.key);
            ports_[session.key].server = std::move(server);
        } catch (const Error& error) {
            log::warning(error.cause().english());
            return {};
        }
    }
    Port& port = ports_[session.key];
    port.tokens.insert(*user, call.who.id);
    return port.server->url();
}

Principal DebugPorts::identify(const http::Request& request) const {
    // A web page in the user's own browser would pass the check of the user below, so the Sec-Fetch headers
    // must rule it out. ChromeDriver sends those headers too, with values that mean no page and no
    // navigation.
    const bool comesFromNoPage = request.headers.value("sec-fetch-site", "none") == "none" &&
                                 request.headers.value("sec-fetch-dest", "empty") == "empty";
    if (request.headers.contains("origin") || !comesFromNoPage)
        throw Error(ErrorCode::Forbidden, "Web pages may not use a session's \"http_url\".");
    const auto port = ports_.find(sessionKeys_.value(request.port));
    const auto user = request.peerUser();
    if (port == ports_.end() || !user || !port->second.tokens.contains(*user))
        throw Error(ErrorCode::Forbidden, "This address was not given to your user.",
                    "GET the session as the user that runs this program.");
    return router_.broker().tokens().identify(port->second.tokens[*user]);
}

} // namespace baton::api
