#include "core/notify/Outbox.h"

#include "core/platform/Random.h"

namespace baton::notify {
namespace {

using store::Rows;

store::Values idsOf(const Outbox::Entries& entries, store::Values values = {}) {
    for (const Outbox::Entry& entry : entries)
        values.emplace_back(entry.id);
    return values;
}

} // namespace

void Outbox::add(const QString& channel, Event event, const QString& takeoverId, TimePoint dueAt) {
    database_.insert("outbox", {{"id", randomId("evt")},
                                {"channel", channel},
                                {"event", event},
                                {"takeover_id", takeoverId},
                                {"created_at", dueAt},
                                {"due_at", dueAt},
                                {"attempts", 0}});
}

Outbox::Entries Outbox::due(const QString& channel, TimePoint now, int most) const {
    return database_
        .run("SELECT * FROM outbox WHERE channel = ? AND due_at <= ? AND letter = "
             "(SELECT letter FROM outbox WHERE channel = ? AND due_at <= ? ORDER BY letter <> '', due_at "
             "LIMIT 1) "
             "ORDER BY created_at, id LIMIT ?",
             {channel, now, channel, now, most})
        .all([](const Rows& row) {
            return Entry{row.text("id"),          row.named<Event>("event").value_or(Event::Requested),
                         row.text("takeover_id"), row.time("created_at"),
                         row.time("due_at"),      row.number("attempts"),
                         row.text("letter"),      row.text("recipients").split(',', Qt::SkipEmptyParts)};
        });
}

std::optional<TimePoint> Outbox::nextDue(const QString& channel) const {
    return database_.run("SELECT due_at FROM outbox WHERE channel = ? ORDER BY due_at LIMIT 1", {channel})
        .first([](const Rows& row) { return row.time("due_at"); });
}

int Outbox::waiting(TimePoint now) const {
    return *database_.run("SELECT COUNT(*) AS count FROM outbox WHERE created_at <= ?", {now})
                .first([](const Rows& row) { return row.number("count"); });
}

void Outbox::remove(const Entries& entries) {
    if (!entries.empty())
        database_.run("DELETE FROM outbox WHERE id IN " + store::placeholders(entries.size()),
                      idsOf(entries));
}

void Outbox::bind(const Entries& entries, const QString& letter, const QStringList& recipients) {
    database_.run("UPDATE outbox SET letter = ?, recipients = ? WHERE id IN " +
                      store::placeholders(entries.size()),
                  idsOf(entries, {letter, recipients.join(',')}));
}

void Outbox::postpone(const Entries& entries, TimePoint until) {
    database_.run("UPDATE outbox SET due_at = ?, attempts = attempts + 1 WHERE id IN " +
                      store::placeholders(entries.size()),
                  idsOf(entries, {until}));
}

void Outbox::bringForward(Duration step) {
    database_.run("UPDATE outbox SET created_at = created_at - ?, due_at = due_at - ?", {step, step});
}

void Outbox::removeReminders(const QString& takeoverId) {
    database_.run("DELETE FROM outbox WHERE takeover_id = ? AND event = ?", {takeoverId, Event::Untaken});
}

void Outbox::removeOtherThan(const QStringList& channels) {
    const QStringList kept = channels + QStringList{QString()};
    database_.run("DELETE FROM outbox WHERE channel NOT IN " + store::placeholders(kept.size()),
                  store::Values(kept.begin(), kept.end()));
}

QString Outbox::currentChat(const QString& id) const {
    return database_.run("SELECT new_id FROM moved_chats WHERE id = ?", {id})
        .first([](const Rows& row) { return row.text("new_id"); })
        .value_or(id);
}

void Outbox::noteMovedChat(const QString& id, const QString& newId) {
    database_.run(
        "INSERT INTO moved_chats (id, new_id) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET new_id = ?",
        {id, newId, newId});
}

} // namespace baton::notify
