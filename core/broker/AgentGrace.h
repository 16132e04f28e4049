#pragma once

#include "core/broker/Takeovers.h"

namespace baton::broker {

/// Cancels a request that was made `whileWaiting`, once no call has waited for it and no operator has had it
/// for the whole of the grace. An agent that gives up on a call thus never throws a person out.
class AgentGrace : public QObject {
public:
    AgentGrace(Takeovers& takeovers, Duration grace);

private:
    void review(const QString& id);

    Takeovers& takeovers_;
    Duration grace_;
    std::map<QString, LaterPtr<QTimer>> abandoned_;
};

} // namespace baton::broker
