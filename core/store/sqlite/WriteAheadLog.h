#pragma once

#include "core/async/Task.h"
#include "core/store/sqlite/Database.h"

namespace baton::store {

/// SQLite overwrites deleted rows in the database, but its log keeps earlier copies of their pages.
class WriteAheadLog {
public:
    explicit WriteAheadLog(Database& database);
    ~WriteAheadLog();

    /// Moves the log into the database, and cuts it to nothing. It never blocks on a reader, but tries again
    /// until it has succeeded, and then resolves.
    Deferred<> truncate();

private:
    void attempt();
    bool checkpoint();

    Database& database_;
    std::vector<Deferred<>> waiting_;
    QTimer retry_;
};

} // namespace baton::store
