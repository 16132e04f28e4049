#pragma once

#include "core/store/sqlite/Database.h"

#include <QTimer>

#include <deque>

namespace baton::store {

enum class AuditAction { Took, PutBack, Watched, Inspected, Opened, Exported, Added, Changed, Deleted };
constexpr auto namesOf(AuditAction /*tag*/) {
    return std::array{"took",     "put_back", "watched", "inspected", "opened",
                      "exported", "added",    "changed", "deleted"};
}

struct AuditEntry {
    int id = 0;
    TimePoint at;
    QString who;
    QString action;
    /// Such as `takeover` or `login`, and which one.
    QString kind;
    QString subject;
};

/// Empty parts match everything.
struct AuditFilter {
    QString who;
    QString subject;
    /// Only entries with a lower id.
    int before = INT_MAX;
    int limit = 100;
};

/// Who did what.
class Audit {
public:
    Audit(Database& database, Clock clock);

    /// Note a look before showing anything: it throws if it cannot be written. Note a change once it is made:
    /// it then waits in memory until it can be written, so that nobody is told that the change failed.
    void note(const QString& who, AuditAction action, const QString& kind, const QString& subject);
    /// The newest first.
    std::vector<AuditEntry> list(const AuditFilter& filter) const;

private:
    void write(const Values& entry);
    void catchUp();

    Database& database_;
    Clock clock_;
    std::deque<Values> unwritten_;
    QTimer retry_;
};

} // namespace baton::store
