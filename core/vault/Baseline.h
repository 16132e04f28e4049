#pragma once

#include "core/types/Time.h"
#include "core/vault/StorageState.h"

#include <QHash>
#include <QSet>

/// Compares a browser context's copy of a login with the vault's, entry by entry. An entry is a cookie, an
/// item of localStorage, or all that an origin has in one other kind of storage. docs/saved-logins.md has the
/// rules.
namespace baton::vault {

enum class EntryKind { Cookie, HttpOnlyCookie, LocalItem, Whole };

/// Stands for an entry's value, which it does not hold.
struct Fingerprint {
    EntryKind kind = EntryKind::Whole;
    /// A cookie's site, or the origin and partition of storage.
    QString group;
    /// Its own site, and that of its partition or else its own again.
    std::pair<QString, QString> sites;
    size_t value = 0;
    std::optional<double> expires;
};

/// By the entry's key.
using Fingerprints = QHash<QString, Fingerprint>;

/// What a context and the vault each had when they last agreed. They differ where the browser refused or
/// rewrote an entry, and where it had one already.
struct Baseline {
    Fingerprints browser;
    Fingerprints vault;
    /// The sites and storages in which the context has been signed out. What it gets there next may be
    /// another account's.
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
    /// The groups that have lost what a sign-in rests on. Nothing else here is about them.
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

/// The part of `stored` that a context which has `held` lacks, or has in an older form. `ownSites` are those
/// where what it holds is this login's.
StorageState newerInVault(StorageState stored, const StorageState& held, const Baseline& baseline,
                          const QStringList& ownSites);

} // namespace baton::vault
