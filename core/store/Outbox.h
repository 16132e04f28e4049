#pragma once

#include "core/async/Deferred.h"

#include <QStringList>

namespace baton::store {

/// One event of one takeover, of which one notification channel has yet to be told.
struct OutboxEntry {
    QString id;
    /// The name of a `notify::Event`.
    QString event;
    QString takeoverId;
    /// When the entry first became due.
    TimePoint createdAt;
    int attempts = 0;
    /// The message that a retry must repeat. Empty while the entry can join any message.
    QString messageId;
    /// The mail addresses that still lack that message. Empty if all do.
    QStringList recipients;
};

/// The notifications that have yet to be sent. `channel` is a channel's id, and `ids` are those of entries.
class Outbox {
public:
    virtual ~Outbox() = default;

    virtual Deferred<> add(QString channel, QString event, QString takeoverId, TimePoint dueAt) = 0;
    /// The due entries that can go in one message, the oldest first: those that are bound to no message, or
    /// else those that are bound to the same one.
    virtual Deferred<std::vector<OutboxEntry>> due(QString channel, TimePoint now, int most) = 0;
    /// The earliest time at which an entry of the channel is due, if it has any.
    virtual Deferred<std::optional<TimePoint>> nextDue(QString channel) = 0;
    /// Counts the entries that are due or have been tried.
    virtual Deferred<int> waiting(TimePoint now) = 0;

    virtual Deferred<> remove(QStringList ids) = 0;
    /// Makes a retry of these entries repeat that message, to `recipients` only unless that is empty.
    virtual Deferred<> bind(QStringList ids, QString messageId, QStringList recipients) = 0;
    /// Also counts a failed attempt.
    virtual Deferred<> postpone(QStringList ids, TimePoint until) = 0;
    /// Moves the times of every entry back by `step`, to follow a clock that has been set back.
    virtual Deferred<> bringForward(Duration step) = 0;
    /// Removes one event of a takeover from every channel.
    virtual Deferred<> removeEvent(QString takeoverId, QString event) = 0;
    virtual Deferred<> removeOtherThan(QStringList channels) = 0;

    /// Where messages for a Telegram chat go: to its new id if it has moved, or else to the given one.
    virtual Deferred<QString> currentChat(QString id) = 0;
    virtual Deferred<> noteMovedChat(QString id, QString newId) = 0;
};

} // namespace baton::store
