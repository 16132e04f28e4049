#pragma once

#include "core/store/sqlite/Database.h"
#include "core/notify/NotifySettings.h"

namespace baton::notify {

/// What each channel has yet to be told, in the database.
class Outbox {
public:
    struct Entry {
        QString id;
        Event event = Event::Requested;
        QString takeoverId;
        TimePoint createdAt;
        TimePoint dueAt;
        int attempts = 0;
        /// The message that it is bound to. Empty while it can join any.
        QString letter;
        /// Those who still lack that message. Empty for all.
        QStringList recipients;
    };
    using Entries = std::vector<Entry>;

    explicit Outbox(store::Database& database) : database_(database) {}

    void add(const QString& channel, Event event, const QString& takeoverId, TimePoint dueAt);
    /// What can go in one message, the oldest first: the unbound entries, or else those of one letter.
    Entries due(const QString& channel, TimePoint now, int most) const;
    std::optional<TimePoint> nextDue(const QString& channel) const;
    /// Those that are due, or have been tried.
    int waiting(TimePoint now) const;

    void remove(const Entries& entries);
    void bind(const Entries& entries, const QString& letter, const QStringList& recipients);
    void postpone(const Entries& entries, TimePoint until);
    /// Makes every entry that much older.
    void bringForward(Duration step);
    void removeReminders(const QString& takeoverId);
    void removeOtherThan(const QStringList& channels);

    /// Where messages for a Telegram chat go: its new id, or else the given one.
    QString currentChat(const QString& id) const;
    void noteMovedChat(const QString& id, const QString& newId);

private:
    store::Database& database_;
};

} // namespace baton::notify
