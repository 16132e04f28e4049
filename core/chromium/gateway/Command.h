#pragma once

#include "core/chromium/cdp/Envelope.h"

namespace baton::gateway {

/// A client's command. Unlike an `Envelope`, it owns its text.
struct Command {
    QByteArray id;
    /// The session id that the client uses. It is empty for the client's root session.
    QByteArray sessionId;
    QByteArray method;
    QByteArray params;

    cdp::Envelope envelope() const {
        return {.id = id, .method = method, .params = params, .sessionId = sessionId};
    }
};

} // namespace baton::gateway
