#pragma once

#include "core/store/Store.h"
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
    Logins(store::Store& store, const QString& folder, vault::KeySource& keys, Clock clock);

    bool contains(const QString& name) const { return vault_.contains(name); }
    /// Empty if there is no such login.
    QStringList sitesOf(const QString& name) const;
    Task<std::vector<Login>> list(Principal who) const;
    Task<Login> describe(Principal who, QString name) const;

    Task<QByteArray> exported(Principal who, QString name, vault::Format format);
    /// Reads a login that is about to go into a browser.
    Task<vault::Saved> use(Principal who, QString name);
    /// Gives what had to be left out.
    Task<std::vector<vault::Skipped>> import(Principal who, QString name, QByteArray text);
    Task<> rename(Principal who, QString name, QString newName);
    Task<> goBack(Principal who, QString name);
    Task<> removeSite(Principal who, QString name, QString site);
    Task<> remove(Principal who, QString name);

    // The next three are for a browser's copy. Permission was checked when it was loaded, or its name chosen.
    Task<vault::Saved> read(const QString& name) { return vault_.load(name); }
    /// Saves a new version, at the present time.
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
    /// Logs, audits and signals a change.
    void announce(const QString& who, const QString& action, const QString& name);

    vault::Vault vault_;
    store::Logins& store_;
    store::Audit& audit_;
    Clock clock_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
