#include "core/history/Audit.h"

namespace baton::history {

void Audit::note(const QString& who, Deed deed, const QString& kind, const QString& subject) {
    database_.run("INSERT INTO audit (id, at, who, deed, kind, subject) "
                  "SELECT COALESCE(MAX(id), 0) + 1, ?, ?, ?, ?, ? FROM audit",
                  {clock_(), who, deed, kind, subject});
}

std::vector<AuditEntry> Audit::list(const AuditFilter& filter) const {
    Conditions where;
    where.add("id < ?", {filter.before});
    where.addGiven("who = ?", filter.who);
    where.addGiven("subject = ?", filter.subject);
    return database_
        .run(QString("SELECT * FROM audit WHERE %1 ORDER BY id DESC LIMIT %2")
                 .arg(where.sql)
                 .arg(filter.limit),
             where.values)
        .all([](const Rows& row) {
            return AuditEntry{row.number("id"), row.time("at"),   row.text("who"),
                              row.text("deed"), row.text("kind"), row.text("subject")};
        });
}

} // namespace baton::history
