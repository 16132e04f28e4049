#pragma once

#include "core/types/Time.h"
#include "core/vault/StorageState.h"

#include <QHash>
#include <QSet>

/// Compares a browser context's copy of a login with the vault's, entry by entry. An entry is a cookie, an
/// item of localStorage, or all that an origin has in one other kind of storage.
/// docs/reference/saved-logins.md has the rules.
namespace baton::vault {

enum class EntryKind { Cookie, HttpOnlyCookie, LocalItem, WholeStorage };

/// Describes an entry, with a hash in place of its value.
struct Fingerprint {
    EntryKind kind = EntryKind::WholeStorage;
    /// A cookie's site, or the origin and partition of storage.
    QString group;
    /// The entry's site, and its partition's site. Without a partition the two are the same.
    std::pair<QString, QString> sites;
    size_t value = 0;
    std::optional<double> expires;
};

/// By the entry's key.
using Fingerprints = QHash<QString, Fingerprint>;

/// What a context and the vault each had when they last agreed. The two differ where the browser refused or
/// rewrote an entry, and where it had one already.
struct Baseline {
    Fingerprints browser;
    Fingerprints vault;
    /// The sites and storages in which the context has been signed out. What the context gets there next
    /// may be another account's.
    QSet<QString> signedOut;

    /// For a context that is known to have had exactly this state.
    static Baseline of(const StorageState& stored);
    /// After `restored`, a part of `stored`, has gone into a context that now has `held`.
    void noteLoad(const StorageState& stored, const StorageState& restored, const StorageState& held);
};

/// What a context has done to its copy since the baseline.
struct Changes {
    /// The entries that are new or have another value.
    StorageState entries;
    Fingerprints fingerprints;
    QSet<QString> removed;
    /// The groups that have lost the entries that a sign-in depends on. The other members leave them out.
    QSet<QString> signedOut;

    bool isEmpty() const { return fingerprints.isEmpty() && removed.isEmpty(); }
};

/// `held` has every cookie of `sites`, and those of their storages that were read, empty ones included.
Changes changesIn(const StorageState& held, const Baseline& baseline, TimePoint now,
                  const QStringList& sites);

/// Applies the changes in `sites` to the stored state, and moves the baseline on. If another context has
/// written since the baseline, only new values for entries that it left alone are applied. False if `stored`
/// is as it was.
bool writeBack(const Changes& changes, StorageState& stored, Baseline& baseline, const QStringList& sites);

/// Whether the vault has nothing that the context has not seen.
bool isUpToDate(const Baseline& baseline, const StorageState& stored);

/// The part of `stored` that a context which has `held` lacks, or has in an older form. `ownSites` are the
/// sites where the context's entries belong to this login.
StorageState newerInVault(StorageState stored, const StorageState& held, const Baseline& baseline,
                          const QStringList& ownSites);

} // namespace baton::vault
