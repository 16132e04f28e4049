#include "core/api/console/ConsoleRoute.h"

#include "core/api/console/ConsolePeer.h"

namespace baton::api {

ConsoleRoute::ConsoleRoute(ApiRouter& router, operation::Consoles& consoles)
    : consoles_(consoles), changes_(router.broker()) {
    router.add("GET", protocol::path, [this](const Call& call) { return http::ready(accept(call)); });
}

http::Response ConsoleRoute::accept(const Call& call) {
    require(call.who, broker::Action::Operate);
    if (!call.request.wantsWebSocket())
        throw Error(ErrorCode::Validation, "This route is a WebSocket.");
    return {.upgrade = [this, call](QWebSocket* socket) {
        new ConsolePeer(socket, call, consoles_, changes_, &connections_);
    }};
}

} // namespace baton::api
