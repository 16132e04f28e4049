#pragma once

#include "core/broker/Takeovers.h"
#include "core/protocol/Events.h"

namespace baton::api {

/// Tells one console of an open takeover's chat, steps and pictures. Whoever watches gets the chat. The steps
/// go to its operator and to supervisors, and only the holder's console is offered a tick.
class ActivityFeed : public QObject {
    Q_OBJECT

public:
    ActivityFeed(broker::Takeovers& takeovers, QString takeoverId, Principal who, std::string seat,
                 QObject* parent);

    /// Tells all that there is so far. Call it once the signal is connected.
    void start();

signals:
    void told(const baton::protocol::Event& event);

private:
    enum class Access { Chat, Steps, Ticks };

    Access accessTo(const Takeover& takeover) const;
    Step asShown(Step step) const;
    int pictureCount() const;
    void tellAll();

    broker::Queue& queue_;
    broker::Journal& journal_;
    QString id_;
    Principal who_;
    std::string seat_;
    Access access_;
};

} // namespace baton::api
