#pragma once

#include "core/browser/StorageTransfer.h"
#include "core/history/Audit.h"
#include "core/history/LoginUseStore.h"
#include "core/takeover/Principal.h"
#include "core/vault/Vault.h"

namespace baton::broker {

struct Login {
    vault::Summary summary;
    std::optional<TimePoint> lastUsed;
};

/// The saved logins, behind their permissions. Names have been through `vault::checkedName`.
class Logins : public QObject {
    Q_OBJECT

public:
    Logins(history::Database& database, history::Audit& audit, const QString& folder, vault::KeySource& keys,
           Clock clock);

    bool contains(const QString& name) const { return vault_.contains(name); }
    bool holdsAnything(const QString& name) const;
    std::vector<Login> list(const Principal& who) const;
    Login describe(const Principal& who, const QString& name) const;

    Task<vault::Saved> read(Principal who, QString name);
    /// Reads a login that is about to go into a browser.
    Task<vault::Saved> use(Principal who, QString name);
    Task<> write(Principal who, QString name, vault::StorageState state);
    /// For a takeover, whose permission was checked when the name was chosen.
    Task<> keep(QString name, vault::StorageState state, QString by, bool mayReplace);
    Task<> refreshCookies(QString name, std::vector<vault::Cookie> cookies, TimePoint savedAt);

    Task<> rename(Principal who, QString name, QString newName);
    Task<> goBack(Principal who, QString name);
    Task<> remove(Principal who, QString name);

signals:
    void changed();

private:
    void announce(const QString& who, const QString& deed, const QString& name);

    vault::Vault vault_;
    history::LoginUseStore uses_;
    history::Audit& audit_;
    Clock clock_;
};

} // namespace baton::broker
