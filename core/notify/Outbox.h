#pragma once

#include "core/history/Database.h"
#include "core/notify/Plan.h"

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
    };
    using Entries = std::vector<Entry>;

    explicit Outbox(history::Database& database) : database_(database) {}

    void add(const QString& channel, Event event, const QString& takeoverId, TimePoint dueAt);
    /// The oldest first.
    Entries due(const QString& channel, TimePoint now, int most) const;
    std::optional<TimePoint> nextDue(const QString& channel) const;
    /// Those that are due, or have been tried.
    int waiting(TimePoint now) const;

    void remove(const Entries& entries);
    void postpone(const Entries& entries, TimePoint until);
    /// Makes every entry that much older.
    void bringForward(Duration step);
    void removeReminders(const QString& takeoverId);
    void removeOtherThan(const QStringList& channels);

private:
    history::Database& database_;
};

} // namespace baton::notify
