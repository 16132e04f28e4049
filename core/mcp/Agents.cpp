#include "core/mcp/Agents.h"

namespace baton::mcp {

std::shared_ptr<Agent> Agents::named(const QString& name) {
    byName_.removeIf([&](decltype(byName_)::iterator each) {
        return each.key() != name && each.value().use_count() == 1 && !each.value()->hasBrowser();
    });
    std::shared_ptr<Agent>& agent = byName_[name];
    if (!agent)
        agent = make_();
    return agent;
}

Task<> Agents::leave() {
    const QList<std::shared_ptr<Agent>> all = byName_.values();
    std::vector<Task<>> leaving;
    leaving.reserve(all.size());
    for (const auto& agent : all)
        leaving.push_back(agent->leave());
    co_await allSettled(std::move(leaving));
}

} // namespace baton::mcp
