#include "core/store/sqlite/TokenStore.h"

#include "core/errors/Error.h"
#include "core/platform/Files.h"
#include "core/platform/Log.h"
#include "core/platform/Random.h"

#include <QDir>

namespace baton::store {
namespace {

constexpr QLatin1String markPrefix("revoked-");
constexpr Duration retryDelay = 1s;

Principal read(const Rows& row) {
    return {.id = row.text("id"),
            .name = row.text("name"),
            .role = row.named<Role>("role").value_or(Role::Agent),
            .states = row.text("states"),
            .createdAt = row.time("created_at"),
            .grants = row.text("grants").split(',', Qt::SkipEmptyParts)};
}

Task<> removeAfter(Deferred<> synced, QString path) {
    co_await synced;
    removePrivateFile(path);
}

} // namespace

TokenStore::TokenStore(Database& database) : database_(database) {
    for (const QString& mark : QFileInfo(database.path()).dir().entryList({markPrefix + '*'}, QDir::Files))
        revoked_ << mark.sliced(markPrefix.size());
    QObject::connect(&retry_, &QTimer::timeout, [this] {
        try {
            deleteRevoked();
        } catch (const Error& error) {
            log::debug(error.message());
        }
    });
    if (!revoked_.isEmpty())
        retry_.start(retryDelay);
}

QString TokenStore::add(const Principal& wanted) {
    const QString& name = wanted.name;
    deleteRevoked();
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

void TokenStore::revoke(const Principal& token) {
    try {
        return remove(token.name);
    } catch (const Error& error) {
        log::warning(QString("The revocation of %1 waits to be stored. ").arg(token.name) + error.message());
    }
    revoked_ << token.id;
    retry_.start(retryDelay);
    try {
        writePrivateFile(markOf(token.id), {});
    } catch (const Error& error) {
        throw Error(
            error.code(), error.cause(),
            "The token is refused from now on, but would work again if the broker restarted before it "
            "can write.");
    }
}

std::optional<Principal> TokenStore::findByToken(const QString& token) const {
    return unlessRevoked(database_.run("SELECT * FROM tokens WHERE hash = ?", {digest(token)}).first(read));
}

std::optional<Principal> TokenStore::findByName(const QString& name) const {
    return unlessRevoked(database_.run("SELECT * FROM tokens WHERE name = ?", {name}).first(read));
}

std::vector<Principal> TokenStore::all() const {
    std::vector<Principal> tokens = database_.run("SELECT * FROM tokens ORDER BY name").all(read);
    std::erase_if(tokens, [this](const Principal& token) { return revoked_.contains(token.id); });
    return tokens;
}

std::optional<Principal> TokenStore::unlessRevoked(std::optional<Principal> token) const {
    return token && revoked_.contains(token->id) ? std::nullopt : std::move(token);
}

QString TokenStore::markOf(const QString& id) const {
    return QFileInfo(database_.path()).dir().filePath(markPrefix + id);
}

void TokenStore::deleteRevoked() {
    for (; !revoked_.isEmpty(); revoked_.removeLast()) {
        database_.run("DELETE FROM tokens WHERE id = ?", {revoked_.last()});
        detach(removeAfter(database_.synced(), markOf(revoked_.last())));
    }
    retry_.stop();
}

} // namespace baton::store
