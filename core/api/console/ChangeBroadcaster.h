#pragma once

#include "core/broker/Broker.h"

#include <deque>

namespace baton::api {

/// The takeovers and sessions as consoles are told them. Each is encoded once, however many consoles there
/// are.
class ChangeBroadcaster : public QObject {
    Q_OBJECT

public:
    explicit ChangeBroadcaster(broker::Broker& broker);

    /// After a restart every console wants a snapshot at once. They take turns, so that only a few of those
    /// are in memory and other work goes on between them. A turn lasts as long as its lease, within a limit.
    Deferred<Lease> turn();
    QString snapshotFor(const Principal& who, const Holder& reader) const;

    /// `common` is right for all but the takeover's holder.
    static QString recordFor(const Holder& reader, const Takeover& takeover, const QString& common);

signals:
    void takeoverChanged(const baton::Takeover& takeover, const QString& record);
    void sessionChanged(const baton::SessionRecord& session, const QString& record);

private:
    void note(const Takeover& takeover);
    void note(const broker::Session& session);
    void passTurn();

    broker::Broker& broker_;
    QHash<QString, QString> takeovers_;
    QHash<QString, QString> sessions_;
    std::deque<Deferred<Lease>> waiting_;
    bool inTurn_ = false;
};

} // namespace baton::api
