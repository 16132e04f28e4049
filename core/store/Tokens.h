#pragma once

#include "core/async/Deferred.h"
#include "core/takeover/Principal.h"

namespace baton::store {

/// Only a hash of a token is stored. A token is 256 random bits, so a fast hash is enough.
struct Token {
    Principal principal;
    QString hash;
};

class Tokens {
public:
    virtual ~Tokens() = default;

    /// The caller has made sure that the name is free.
    virtual Deferred<> add(Token token) = 0;
    /// If the database cannot be written, the store keeps the revocation in some other way until it can. It
    /// fails only if that is impossible too, so that the token would work again after a restart.
    virtual Deferred<> revoke(Principal token) = 0;
    /// Replaces any token of that name, and blocks until that is on the disk. It is only for start-up.
    virtual void replaceNow(const Token& token) = 0;
};

} // namespace baton::store
