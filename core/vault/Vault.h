#pragma once

#include "core/vault/SealedFolder.h"
#include "core/vault/StorageState.h"

namespace baton::vault {

/// A login's name as it is stored: `name` or `name@environment`. An error names `field`.
QString checkedName(const QString& name, const QString& field);

/// What may be shown of a saved login: no values.
struct Summary {
    QString name;
    QStringList sites;
    int cookies = 0;
    int items = 0;
    int databases = 0;
    TimePoint savedAt;
    QString savedBy;
    /// Of the cookies that have an expiry.
    std::optional<TimePoint> firstExpiry;
    std::optional<TimePoint> lastExpiry;
    std::optional<TimePoint> previousSavedAt;
};

struct Saved {
    StorageState state;
    TimePoint savedAt;
};

/// Saved logins. Each file holds the current version and the one before, so a save is one atomic step.
class Vault {
public:
    Vault(const QString& folder, KeySource& keys) : files_(folder, keys) {}

    bool contains(const QString& name) const { return files_.contains(name); }
    /// Needs no key.
    std::vector<Summary> list() const;

    Task<Saved> load(QString name);
    Task<> save(QString name, StorageState state, QString by, TimePoint at, bool mayReplace);
    /// Replaces the cookies of the version saved at `savedAt`, unless a newer one has come. The previous
    /// version stays, or a fleet's routine runs would push it out at once.
    Task<> refreshCookies(QString name, std::vector<Cookie> cookies, TimePoint savedAt);
    /// Swaps the current version and the previous one.
    Task<> goBack(QString name);
    Task<> rename(QString name, QString newName);
    Task<> remove(QString name);

private:
    void require(const QString& name) const;

    SealedFolder files_;
};

} // namespace baton::vault
