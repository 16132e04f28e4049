#pragma once

#include "core/history/Database.h"
#include "core/takeover/Principal.h"

namespace baton::history {

/// Tokens, of which only a hash is kept. They are 256 random bits, so a fast hash is enough.
class TokenStore {
public:
    explicit TokenStore(Database& database) : database_(database) {}

    /// The new token, which cannot be had again. Throws if the name is taken.
    QString add(const Principal& wanted);
    void remove(const QString& name);

    std::optional<Principal> findByToken(const QString& token) const;
    std::optional<Principal> findByName(const QString& name) const;
    std::vector<Principal> all() const;

private:
    Database& database_;
};

} // namespace baton::history
