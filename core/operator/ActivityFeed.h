#pragma once

#include "core/broker/Takeovers.h"
#include "core/protocol/Events.h"

namespace baton::operation {

/// Reports an open takeover's chat, steps and pictures to one console. Everybody who watches gets the chat.
/// The steps go to the takeover's operator and to supervisors, and only the holder is offered to keep a typed
/// value.
class ActivityFeed : public QObject {
    Q_OBJECT

public:
    ActivityFeed(broker::Takeovers& takeovers, const Takeover& takeover, Principal who, std::string seat);

    /// Reports everything so far, and from then on each new entry. Call it once the signal is connected.
    Task<> start();

signals:
    void reported(const baton::protocol::Event& event);

private:
    enum class Access { Chat, Steps, KeepValues };

    Access accessTo(const Takeover& takeover) const;
    Step asShown(Step step) const;
    Task<> load();
    Task<> reportAll(store::IfUnreadable policy);
    Task<> reportPictureCount();
    /// Reports everything again once the keychain has given the keys that were missing.
    Task<> awaitKeys();
    Task<bool> isReadable();

    broker::Queue& queue_;
    broker::Journal& journal_;
    QString id_;
    Principal who_;
    std::string seat_;
    Access access_;
    /// Counts the `reportAll` calls that wait for the store. The store answers in order, so an entry that is
    /// announced meanwhile is part of their result. Reporting it at once would put it before older entries.
    int reads_ = 0;
    bool awaitsKeys_ = false;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::operation
