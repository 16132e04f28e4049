#pragma once

#include "core/vault/StorageState.h"

#include <QSet>

/// Which sites the parts of a state belong to. A site is as `loginSiteOf` gives it.
namespace baton::vault {

/// Tells whether something belongs to a login. A partitioned cookie or storage belongs only if both
/// its own site and the top-level site do.
class SiteFilter {
public:
    explicit SiteFilter(const QStringList& sites) : sites_(sites.begin(), sites.end()) {}

    bool admits(const QString& hostOrUrl) const;
    bool admits(const Cookie& cookie) const;
    bool admits(const OriginStorage& storage) const;

private:
    QSet<QString> sites_;
    /// By host or URL, since a state names few of them many times.
    mutable QHash<QString, bool> known_;
};

/// The sites that have storage come first.
QStringList sitesOf(const StorageState& state);
StorageState withOnlySites(StorageState state, const QStringList& sites);

bool holdsNothing(const OriginStorage& storage);
bool holdsNothing(const StorageState& state);

/// What a state carries that no browser will get: fields that Baton does not restore, and the storage of
/// origins that are not http or https.
std::vector<Skipped> notRestorable(const StorageState& state);

} // namespace baton::vault
