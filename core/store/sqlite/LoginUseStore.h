#pragma once

#include "core/store/sqlite/Database.h"

namespace baton::store {

/// When each saved login was last put into a browser.
class LoginUseStore {
public:
    explicit LoginUseStore(Database& database) : database_(database) {}

    void note(const QString& name, TimePoint at) {
        database_.run("INSERT INTO login_uses (name, used_at) VALUES (?, ?) "
                      "ON CONFLICT (name) DO UPDATE SET used_at = excluded.used_at",
                      {name, at});
    }

    void forget(const QString& name) { database_.run("DELETE FROM login_uses WHERE name = ?", {name}); }

    std::optional<TimePoint> lastUse(const QString& name) const {
        return database_.run("SELECT used_at FROM login_uses WHERE name = ?", {name})
            .first([](const Rows& row) { return row.time("used_at"); });
    }

private:
    Database& database_;
};

} // namespace baton::store
