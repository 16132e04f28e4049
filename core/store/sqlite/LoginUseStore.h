#pragma once

#include "core/store/sqlite/Database.h"

#include <QHash>

namespace baton::store::sqlite {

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

    /// If the old name has a use, it replaces that of the new name.
    void rename(const QString& name, const QString& newName) {
        const auto used =
            database_.run("SELECT used_at FROM login_uses WHERE name = ?", {name}).first([](const Rows& row) {
                return row.time("used_at");
            });
        forget(name);
        if (used)
            note(newName, *used);
    }

    QHash<QString, TimePoint> all() const {
        QHash<QString, TimePoint> uses;
        for (Rows rows = database_.run("SELECT name, used_at FROM login_uses"); rows.next();)
            uses.insert(rows.text("name"), rows.time("used_at"));
        return uses;
    }

private:
    Database& database_;
};

} // namespace baton::store::sqlite
