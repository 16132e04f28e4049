#include "core/store/sqlite/Audit.h"

#include "core/errors/Error.h"
#include "core/platform/Log.h"

namespace baton::store {
namespace {

constexpr Duration retryDelay = 250ms;

bool isLook(AuditAction action) {
    return action == AuditAction::Watched || action == AuditAction::Inspected || action == AuditAction::Opened || action == AuditAction::Exported;
}

} // namespace

Audit::Audit(Database& database, Clock clock) : database_(database), clock_(std::move(clock)) {
    QObject::connect(&retry_, &QTimer::timeout, [this] { catchUp(); });
}

void Audit::note(const QString& who, AuditAction action, const QString& kind, const QString& subject) {
    const Values entry{clock_(), who, action, kind, subject};
    if (!isLook(action))
        unwritten_.push_back(entry);
    catchUp();
    if (isLook(action))
        write(entry);
}

void Audit::write(const Values& entry) {
    database_.run("INSERT INTO audit (id, at, who, deed, kind, subject) "
                  "SELECT COALESCE(MAX(id), 0) + 1, ?, ?, ?, ?, ? FROM audit",
                  entry);
}

void Audit::catchUp() {
    try {
        for (; !unwritten_.empty(); unwritten_.pop_front())
            write(unwritten_.front());
        retry_.stop();
    } catch (const Error& error) {
        if (retry_.isActive())
            return;
        log::warning("The audit trail waits to be written. " + error.message());
        retry_.start(retryDelay);
    }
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

} // namespace baton::store
