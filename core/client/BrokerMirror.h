#pragma once

#include "core/client/BrokerLink.h"

namespace baton::client {

/// The broker's open takeovers and sessions, as last heard. It outlasts a lost connection.
class BrokerMirror : public QObject {
    Q_OBJECT

public:
    explicit BrokerMirror(BrokerLink& link);

    BrokerLink& link() const { return link_; }
    const QHash<QString, protocol::TakeoverView>& takeovers() const { return takeovers_; }
    const QHash<QString, protocol::SessionView>& sessions() const { return sessions_; }

    /// Null if there is none. The pointer lasts until the next change.
    const protocol::TakeoverView* takeover(const QString& id) const;
    const protocol::SessionView* session(const QString& key) const;
    /// The takeover that this console holds.
    const protocol::TakeoverView* held() const { return takeover(heldId_); }
    int waitingCount() const { return waiting_; }

    void replace(const protocol::Snapshot& snapshot);
    void apply(const protocol::Change& change);

signals:
    void replaced();
    /// Also emitted, once, for a takeover that has ended.
    void takeoverChanged(const baton::protocol::TakeoverView& takeover);
    void sessionChanged(const baton::protocol::SessionView& session);
    void arrived(const baton::protocol::TakeoverView& takeover);

private:
    void store(const protocol::TakeoverView& takeover);

    BrokerLink& link_;
    QHash<QString, protocol::TakeoverView> takeovers_;
    QHash<QString, protocol::SessionView> sessions_;
    QString heldId_;
    int waiting_ = 0;
};

} // namespace baton::client
