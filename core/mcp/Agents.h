#pragma once

#include "core/mcp/Agent.h"

namespace baton::mcp {

/// The agents behind one host, by the name that each gives its browser. Two agents never share a
/// browser or a request.
class Agents {
public:
    using Make = std::function<std::shared_ptr<Agent>()>;

    explicit Agents(Make make) : make_(std::move(make)) {}

    /// The empty name is that of the calls that give none. Hold the result for the whole call.
    std::shared_ptr<Agent> named(const QString& name);
    /// Calls `Agent::leave` on all agents at once.
    Task<> leave();

private:
    Make make_;
    QHash<QString, std::shared_ptr<Agent>> byName_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::mcp
