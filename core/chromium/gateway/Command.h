#pragma once

#include "core/chromium/cdp/Envelope.h"

namespace baton::gateway {

/// A client's command, kept beyond the text that it came in.
struct Command {
    QByteArray id;
    /// What the client calls the session: empty for its root.
    QByteArray sessionId;
    QByteArray method;
    QByteArray params;

    cdp::Envelope envelope() const {
        return {.id = id, .method = method, .params = params, .sessionId = sessionId};
    }
};

} // namespace baton::gateway
