#include "core/history/TokenStore.h"

#include "core/base/Error.h"
#include "core/base/Random.h"

namespace baton::history {
namespace {

Principal read(const Rows& row) {
    return {.id = row.text("id"),
            .name = row.text("name"),
            .role = row.named<Role>("role").value_or(Role::Agent),
            .states = row.text("states"),
            .createdAt = row.time("created_at"),
            .grants = row.text("grants").split(',', Qt::SkipEmptyParts)};
}

} // namespace

QString TokenStore::add(const Principal& wanted) {
    const QString& name = wanted.name;
    if (findByName(name))
        throw Error(ErrorCode::Conflict, QString("A token named \"%1\" exists.").arg(name),
                    "Revoke it first, or choose another name.", {{"field", "name"}});
    const QString token = "baton_" + randomSecret();
    database_.insert("tokens", {{"id", randomId("tok")},
                                {"name", name},
                                {"role", wanted.role},
                                {"states", wanted.states},
                                {"grants", wanted.grants.join(',')},
                                {"hash", digest(token)},
                                {"created_at", wanted.createdAt}});
    return token;
}

void TokenStore::remove(const QString& name) {
    database_.run("DELETE FROM tokens WHERE name = ?", {name});
}

std::optional<Principal> TokenStore::findByToken(const QString& token) const {
    return database_.run("SELECT * FROM tokens WHERE hash = ?", {digest(token)}).first(read);
}

std::optional<Principal> TokenStore::findByName(const QString& name) const {
    return database_.run("SELECT * FROM tokens WHERE name = ?", {name}).first(read);
}

std::vector<Principal> TokenStore::all() const {
    return database_.run("SELECT * FROM tokens ORDER BY name").all(read);
}

} // namespace baton::history
