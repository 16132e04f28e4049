#pragma once

#include "core/store/sqlite/Database.h"
#include "core/takeover/Principal.h"

namespace baton::store {

/// Tokens, of which only a hash is kept. They are 256 random bits, so a fast hash is enough.
class TokenStore {
public:
    explicit TokenStore(Database& database);

    /// The new token, which cannot be had again. Throws if the name is taken.
    QString add(const Principal& wanted);
    void remove(const QString& name);
    /// The token is never found again, even if this throws. If the database cannot be written, an empty file
    /// beside it, which takes no room, stands for the revocation until it can. It throws if that fails too.
    void revoke(const Principal& token);

    std::optional<Principal> findByToken(const QString& token) const;
    std::optional<Principal> findByName(const QString& name) const;
    std::vector<Principal> all() const;

private:
    std::optional<Principal> unlessRevoked(std::optional<Principal> token) const;
    QString markOf(const QString& id) const;
    void deleteRevoked();

    Database& database_;
    /// The ids of revoked tokens that the database still has.
    QStringList revoked_;
    QTimer retry_;
};

} // namespace baton::store
