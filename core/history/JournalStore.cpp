#include "core/history/JournalStore.h"

#include "core/base/Json.h"

namespace baton::history {
namespace {

Step readStep(const Rows& row) {
    return {row.number("number"), row.time("at"),
            json::parseObject(row.text("step").toUtf8(), "A stored step")};
}

KeptPicture readPicture(const Rows& row) {
    return {row.number("number"), row.time("at"),
            row.named<PictureKind>("kind").value_or(PictureKind::Screenshot), row.bytes("data")};
}

} // namespace

void JournalStore::add(const QString& takeoverId, const ChatMessage& message) {
    database_.insert("messages", {{"takeover_id", takeoverId},
                                  {"number", message.number},
                                  {"at", message.at},
                                  {"sender", message.from},
                                  {"name", message.name},
                                  {"text", message.text}});
}

void JournalStore::add(const QString& takeoverId, const Step& step) {
    database_.run("INSERT INTO steps (takeover_id, number, at, step) VALUES (?, ?, ?, ?) "
                  "ON CONFLICT (takeover_id, number) DO UPDATE SET step = excluded.step",
                  {takeoverId, step.number, step.at, QString(json::compact(step.details))});
}

void JournalStore::add(const QString& takeoverId, const KeptPicture& picture) {
    database_.insert("pictures", {{"takeover_id", takeoverId},
                                  {"number", picture.number},
                                  {"at", picture.at},
                                  {"kind", picture.kind},
                                  {"data", Value::blob(picture.data)}});
}

std::vector<ChatMessage> JournalStore::messages(const QString& takeoverId, int after) const {
    return database_
        .run("SELECT * FROM messages WHERE takeover_id = ? AND number > ? ORDER BY number",
             {takeoverId, after})
        .all([](const Rows& row) {
            return ChatMessage{row.number("number"), row.time("at"),
                               row.named<Sender>("sender").value_or(Sender::Agent), row.text("name"),
                               row.text("text")};
        });
}

std::vector<Step> JournalStore::steps(const QString& takeoverId) const {
    return database_.run("SELECT * FROM steps WHERE takeover_id = ? ORDER BY number", {takeoverId})
        .all(readStep);
}

std::optional<Step> JournalStore::lastStep(const QString& takeoverId) const {
    return database_
        .run("SELECT * FROM steps WHERE takeover_id = ? ORDER BY number DESC LIMIT 1", {takeoverId})
        .first(readStep);
}

std::vector<KeptPicture> JournalStore::pictures(const QString& takeoverId) const {
    return database_
        .run("SELECT number, at, kind, NULL AS data FROM pictures WHERE takeover_id = ? ORDER BY number",
             {takeoverId})
        .all(readPicture);
}

std::optional<KeptPicture> JournalStore::picture(const QString& takeoverId, int number) const {
    return database_.run("SELECT * FROM pictures WHERE takeover_id = ? AND number = ?", {takeoverId, number})
        .first(readPicture);
}

int JournalStore::messageCount(const QString& takeoverId, std::optional<Sender> from) const {
    return *database_
                .run("SELECT COUNT(*) AS count FROM messages WHERE takeover_id = ? AND ? IN (sender, '')",
                     {takeoverId, from ? Value(*from) : Value(QString())})
                .first([](const Rows& row) { return row.number("count"); });
}

} // namespace baton::history
