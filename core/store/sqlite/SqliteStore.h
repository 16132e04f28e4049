#pragma once

#include "core/platform/Home.h"
#include "core/settings/Settings.h"
#include "core/store/Store.h"
#include "core/vault/KeySource.h"

#include <memory>

namespace baton::store::sqlite {

/// The store in an SQLite file. All SQL, sealing and syncing happen on threads of its own.
class SqliteStore : public Store {
public:
    /// Blocks until the database is open and migrated, and throws if that fails. `keys` must outlive the
    /// store, and is only called on the thread that makes the store. `clock` is also called on the store's
    /// own thread.
    SqliteStore(const Home& home, const Settings& settings, vault::KeySource& keys, Clock clock);
    /// Blocks until the writes that have been asked for are done. Calls that have no answer yet never get
    /// one.
    ~SqliteStore() override;

    Recovered recover(const std::function<TakeoverState(const TakeoverState&)>& restart) override;
    Deferred<> synced() override;

    Takeovers& takeovers() override;
    Sessions& sessions() override;
    Tokens& tokens() override;
    Audit& audit() override;
    Journal& journal() override;
    Guides& guides() override;
    Logins& logins() override;
    Outbox& outbox() override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace baton::store::sqlite
