#include "core/broker/WaitForPerson.h"

namespace baton::broker {

Task<Takeover> waitForPerson(Broker* broker, Principal who, Ask ask, const Session* session,
                             const page::Tab* tab, QPointer<QObject> caller) {
    ask.request.whileWaiting = true;
    if (session->profile().isPersistent)
        ask.request.saveState = session->profile().name;

    Takeovers& takeovers = broker->takeovers();
    const Takeover* open = takeovers.queue().inContext(tab->contextId());
    if (!open || !repeats(*open, *session, ask.request))
        takeovers.requireFree(*tab);
    const Asked asked = co_await broker->ask(who, ask);
    if (caller)
        co_await takeovers.queue().whenEnded(asked.takeover.id, limits::longestTakeover + 1h, caller);
    co_return co_await takeovers.stored(asked.takeover.id);
}

} // namespace baton::broker
