#pragma once

#include "core/platform/Home.h"

#include <optional>

namespace baton {

/// endpoint.json: how programs of the same user find the broker of a home.
struct Endpoint {
    QString url;
    QString agentToken;
    QString adminToken;
    /// The fingerprint of the broker's certificate, which need not name this address. Empty with no TLS.
    QString fingerprint;

    /// Nothing if no broker has served this home yet.
    static std::optional<Endpoint> read(const Home& home);
    void write(const Home& home) const;
};

} // namespace baton
