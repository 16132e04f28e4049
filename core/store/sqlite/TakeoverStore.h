#pragma once

#include "core/store/sqlite/Database.h"
#include "core/takeover/Takeover.h"

namespace baton::store {

/// Empty parts match everything.
struct TakeoverFilter {
    std::vector<Status> statuses;
    QString agent;
    QString sessionId;
    QString operatorName;
    std::optional<TimePoint> since;
    std::optional<TimePoint> until;
    /// Found in the reason, the site, the agent or the session id; or else the takeover's whole id.
    QString text;
    int limit = 50;
    QString cursor;

    /// Only the takeovers of this token's sessions.
    QString owner;
    /// Only open takeovers, and those that ended with this operator.
    QString openOrEndedBy;
};

/// All of it but the limit and the cursor.
Conditions conditionsOf(const TakeoverFilter& filter);

struct TakeoverPage {
    std::vector<Takeover> takeovers;
    /// Empty on the last page.
    QString nextCursor;
};

class TakeoverStore {
public:
    explicit TakeoverStore(Database& database) : database_(database) {}

    void insert(const Takeover& takeover);
    /// One conditional update, which also counts the revision up. False, with nothing changed, if the
    /// stored takeover has moved on since this one was read.
    [[nodiscard]] bool update(Takeover& takeover);

    std::optional<Takeover> find(const QString& id) const;
    std::optional<Takeover> findByLink(const QString& secret) const;
    std::vector<Takeover> open() const;
    /// The newest first.
    TakeoverPage list(const TakeoverFilter& filter) const;

private:
    Database& database_;
};

} // namespace baton::store
