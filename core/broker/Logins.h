#pragma once

#include "core/store/sqlite/Audit.h"
#include "core/store/sqlite/LoginUseStore.h"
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
    Logins(store::Database& database, store::Audit& audit, const QString& folder, vault::KeySource& keys,
           Clock clock);

    bool contains(const QString& name) const { return vault_.contains(name); }
    /// Empty if there is no such login.
    QStringList sitesOf(const QString& name) const;
    std::vector<Login> list(const Principal& who) const;
    Login describe(const Principal& who, const QString& name) const;

    Task<QByteArray> exported(Principal who, QString name, vault::Format format);
    /// Reads a login that is about to go into a browser.
    Task<vault::Saved> use(Principal who, QString name);
    /// Gives what is left out of it.
    Task<std::vector<vault::Skipped>> import(Principal who, QString name, QByteArray text);
    Task<> rename(Principal who, QString name, QString newName);
    Task<> goBack(Principal who, QString name);
    Task<> removeSite(Principal who, QString name, QString site);
    Task<> remove(Principal who, QString name);

    // For a browser's copy, whose permission was checked when it was loaded or its name was chosen.
    Task<vault::Saved> read(const QString& name) { return vault_.load(name); }
    /// It fills in the order's time.
    Task<vault::Version> keep(vault::SaveOrder order, vault::StorageState state, QStringList sites);
    /// As `Vault::refresh`.
    Task<std::optional<vault::Version>> refresh(QString name, QString id,
                                                std::function<bool(vault::Saved&)> change);

    /// Finishes the work under way, and refuses more.
    void close() { vault_.close(); }

signals:
    void changed();
    void renamed(const QString& name, const QString& newName);
    void removed(const QString& name);

private:
    /// Logs, audits and tells of a change.
    void announce(const QString& who, const QString& action, const QString& name);

    vault::Vault vault_;
    store::LoginUseStore uses_;
    store::Audit& audit_;
    Clock clock_;
};

} // namespace baton::broker
