#pragma once

#include "core/history/Database.h"

namespace baton::history {

enum class Deed { Took, PutBack, Watched, Inspected, Opened, Exported, Added, Changed, Deleted };
constexpr auto namesOf(Deed /*tag*/) {
    return std::array{"took",     "put_back", "watched", "inspected", "opened",
                      "exported", "added",    "changed", "deleted"};
}

struct AuditEntry {
    int id = 0;
    TimePoint at;
    QString who;
    QString deed;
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

/// Who did what. A failure to write throws, so note a deed before doing what cannot be undone.
class Audit {
public:
    Audit(Database& database, Clock clock) : database_(database), clock_(std::move(clock)) {}

    void note(const QString& who, Deed deed, const QString& kind, const QString& subject);
    /// The newest first.
    std::vector<AuditEntry> list(const AuditFilter& filter) const;

private:
    Database& database_;
    Clock clock_;
};

} // namespace baton::history
