#pragma once

#include "core/async/Task.h"
#include "core/store/sqlite/TakeoverStore.h"

#include <QHash>
#include <QObject>

#include <set>

namespace baton::broker {

/// The open takeovers. Each change is in the database before anyone hears of it.
class Queue : public QObject {
    Q_OBJECT

public:
    Queue(store::TakeoverStore& store, Clock clock);

    const QHash<QString, Takeover>& all() const { return open_; }
    /// Null if there is none. The pointer lasts until the next change.
    const Takeover* find(const QString& id) const;
    const Takeover* inContext(const QString& contextId) const { return find(byContext_.value(contextId)); }
    const Takeover* heldBy(const std::string& seat) const;
    QStringList idsInSession(const QString& sessionKey) const { return bySession_.values(sessionKey); }

    bool isAwaited(const QString& id) const { return waiters_.contains(id); }

    void add(const Takeover& takeover);
    /// Stores the next state of an open takeover, or of one that the last broker left.
    void commit(Takeover takeover);

    /// Changes the parts of a takeover that are not stored. It does nothing once that has ended.
    void annotate(const QString& id, const std::function<void(Takeover&)>& change);

    /// Resolves when the takeover is not open, when the time is up, or when `caller` is destroyed.
    Deferred<> whenEnded(const QString& id, Duration patience, QObject* caller);

signals:
    void changed(const baton::Takeover& takeover);
    /// Each follows a `changed`.
    void added(const baton::Takeover& takeover);
    void ended(const baton::Takeover& takeover);
    void waitersChanged(const QString& id);
    /// Repeats until the takeover has ended or its deadline has moved.
    void overdue(const QString& id);

private:
    void remember(const Takeover& takeover);
    void forget(const QString& id);
    void checkDeadlines();
    void armTimer(Duration atLeast);

    store::TakeoverStore& store_;
    Clock clock_;
    QHash<QString, Takeover> open_;
    QHash<QString, QString> byContext_;
    QMultiHash<QString, QString> bySession_;
    std::map<std::string, QString> bySeat_;
    std::set<std::pair<TimePoint, QString>> deadlines_;
    /// Each waiting call is a timer, and deleting it answers the call.
    QMultiHash<QString, QTimer*> waiters_;
    QTimer timer_;
};

} // namespace baton::broker
