#include "core/vault/Baseline.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"
#include "core/vault/Sites.h"

namespace baton::vault {
namespace {

// A site that moves a cookie's expiry with each answer would otherwise cause a write for each.
constexpr double expirySlack = 60;

QString keyOf(const Cookie& cookie) {
    return QStringList{"cookie", cookie.domain.toLower(), cookie.path, cookie.partitionKey, cookie.name}.join(
        '\n');
}

QString groupOf(const OriginStorage& storage) {
    return webOriginOf(storage.origin) + ' ' + loginSiteOf(storage.topOrigin);
}

QString localKey(const QString& group, const QString& name) {
    return group + "\nlocal\n" + name;
}

/// Calls `visit` with the key and the member of each kind of storage that counts as one entry.
void forWholeEntries(const QString& group, const auto& visit) {
    visit(group + "\nsession", &OriginStorage::sessionStorage);
    visit(group + "\ndatabases", &OriginStorage::indexedDb);
    visit(group + "\nfiles", &OriginStorage::opfs);
}

template <class Part>
bool isEmpty(const Part& part) {
    return part == Part();
}

size_t hashOf(const Items& items) {
    return qHashRange(items.begin(), items.end());
}

size_t hashOf(const auto& json) {
    return qHash(json);
}

Fingerprints fingerprintsOf(const StorageState& state) {
    Fingerprints all;
    QHash<QString, QString> known;
    const auto siteOf = [&known](const QString& host) {
        return known.contains(host) ? known[host] : known[host] = loginSiteOf(host);
    };
    const auto sitesOf = [&](const QString& host, const QString& partition) {
        return std::pair(siteOf(host), siteOf(partition.isEmpty() ? host : partition));
    };
    for (const Cookie& cookie : state.cookies) {
        const auto sites = sitesOf(cookie.domain, cookie.partitionKey);
        all.insert(keyOf(cookie), {cookie.httpOnly ? EntryKind::HttpOnlyCookie : EntryKind::Cookie,
                                   sites.first, sites, qHash(cookie.value), cookie.expires});
    }
    for (const OriginStorage& storage : state.origins) {
        const QString group = groupOf(storage);
        const auto sites = sitesOf(storage.origin, storage.topOrigin);
        for (const auto& [name, value] : storage.localStorage)
            all.insert(localKey(group, name), {EntryKind::LocalItem, group, sites, qHash(value)});
        forWholeEntries(group, [&](const QString& key, auto member) {
            if (!isEmpty(storage.*member))
                all.insert(key, {EntryKind::WholeStorage, group, sites, hashOf(storage.*member)});
        });
    }
    return all;
}

Fingerprints within(const QStringList& sites, Fingerprints entries) {
    const QSet<QString> own(sites.begin(), sites.end());
    entries.removeIf([&](Fingerprints::iterator entry) {
        return !own.contains(entry->sites.first) || !own.contains(entry->sites.second);
    });
    return entries;
}

bool agree(const Fingerprints& one, const Fingerprints& other, const QString& key) {
    const auto first = one.constFind(key);
    const auto second = other.constFind(key);
    if (first == one.cend() || second == other.cend())
        return first == one.cend() && second == other.cend();
    return first->value == second->value &&
           std::abs(first->expires.value_or(0) - second->expires.value_or(0)) <= expirySlack;
}

bool agree(const Fingerprints& one, const Fingerprints& other) {
    return one.size() == other.size() && std::all_of(one.keyBegin(), one.keyEnd(), [&](const QString& key) {
               return agree(one, other, key);
           });
}

StorageState withEntries(StorageState state, const std::function<bool(const QString&)>& keep) {
    std::erase_if(state.cookies, [&](const Cookie& cookie) { return !keep(keyOf(cookie)); });
    for (OriginStorage& storage : state.origins) {
        const QString group = groupOf(storage);
        std::erase_if(storage.localStorage,
                      [&](const auto& item) { return !keep(localKey(group, item.first)); });
        forWholeEntries(group, [&](const QString& key, auto member) {
            if (!keep(key))
                storage.*member = {};
        });
    }
    return state;
}

/// `state` has none of these entries.
void addEntries(StorageState& state, const StorageState& entries) {
    std::ranges::copy(entries.cookies, std::back_inserter(state.cookies));
    for (const OriginStorage& more : entries.origins) {
        if (holdsNothing(more))
            continue;
        const auto storage = std::ranges::find(state.origins, groupOf(more), groupOf);
        if (storage == state.origins.end()) {
            state.origins.push_back(more);
            continue;
        }
        std::ranges::copy(more.localStorage, std::back_inserter(storage->localStorage));
        forWholeEntries({}, [&](const QString& /*key*/, auto member) {
            if (!isEmpty(more.*member))
                (*storage).*member = more.*member;
        });
    }
}

using Holdings = QSet<std::pair<QString, int>>;

/// Which groups have which kinds of entry. An HttpOnly cookie counts as a cookie too.
Holdings holdingsOf(const Fingerprints& entries, TimePoint now) {
    Holdings holdings;
    for (const Fingerprint& entry : entries) {
        if (entry.kind == EntryKind::WholeStorage ||
            (entry.expires && *entry.expires <= inSeconds(now.time_since_epoch())))
            continue;
        holdings.insert({entry.group, static_cast<int>(entry.kind)});
        if (entry.kind == EntryKind::HttpOnlyCookie)
            holdings.insert({entry.group, static_cast<int>(EntryKind::Cookie)});
    }
    return holdings;
}

/// A site's cookies stand for its storages too.
bool isAmong(const Fingerprint& entry, const QSet<QString>& groups) {
    return groups.contains(entry.group) || groups.contains(entry.sites.first);
}

} // namespace

Baseline Baseline::of(const StorageState& stored) {
    const Fingerprints both = fingerprintsOf(stored);
    return {both, both};
}

void Baseline::noteLoad(const StorageState& stored, const StorageState& restored, const StorageState& held) {
    const Fingerprints earlier = std::exchange(browser, fingerprintsOf(held));
    const Fingerprints given = fingerprintsOf(restored);
    vault = fingerprintsOf(stored);
    signedOut.clear();
    for (auto entry = browser.begin(); entry != browser.end(); ++entry) {
        // A change that has not been written yet stays one, and so does one that a page made since the
        // restore.
        if (!given.contains(entry.key()))
            *entry = earlier.value(entry.key(), *entry);
        else if (entry->kind != EntryKind::WholeStorage)
            entry->value = given[entry.key()].value;
    }
}

Changes changesIn(const StorageState& held, const Baseline& baseline, TimePoint now,
                  const QStringList& sites) {
    const Fingerprints present = fingerprintsOf(held);
    const Fingerprints earlier = within(sites, baseline.browser);
    QSet<QString> read;
    for (const OriginStorage& storage : held.origins)
        read << groupOf(storage);
    const auto wasRead = [&](const QString& group, EntryKind kind) {
        return kind == EntryKind::Cookie || kind == EntryKind::HttpOnlyCookie || read.contains(group);
    };

    Changes changes{.signedOut = baseline.signedOut};
    for (const auto& [group, kind] : holdingsOf(earlier, now) - holdingsOf(present, now))
        if (wasRead(group, static_cast<EntryKind>(kind)))
            changes.signedOut << group;
    for (const auto& [key, entry] : present.asKeyValueRange())
        if (!agree(present, earlier, key) && !isAmong(entry, changes.signedOut))
            changes.fingerprints.insert(key, entry);
    // The other kinds can be missing only because they could not be read.
    for (const auto& [key, entry] : earlier.asKeyValueRange())
        if (entry.kind != EntryKind::WholeStorage && !present.contains(key) &&
            wasRead(entry.group, entry.kind) && !isAmong(entry, changes.signedOut))
            changes.removed << key;
    if (!changes.fingerprints.isEmpty())
        changes.entries =
            withEntries(held, [&](const QString& key) { return changes.fingerprints.contains(key); });
    return changes;
}

bool writeBack(const Changes& changes, StorageState& stored, Baseline& baseline, const QStringList& sites) {
    const Fingerprints before = fingerprintsOf(stored);
    const bool isAlone = agree(before, within(sites, baseline.vault));
    const Fingerprints wanted = within(sites, changes.fingerprints);
    QSet<QString> applied;
    for (const auto& [key, entry] : changes.fingerprints.asKeyValueRange()) {
        baseline.browser.insert(key, entry);
        if (wanted.contains(key) &&
            (isAlone || (before.contains(key) && agree(before, baseline.vault, key)))) {
            baseline.vault.insert(key, entry);
            applied << key;
        }
    }
    for (const QString& key : changes.removed) {
        baseline.browser.remove(key);
        if (isAlone && baseline.vault.remove(key))
            applied << key;
    }
    if (applied.isEmpty())
        return false;
    stored = withEntries(std::move(stored), [&](const QString& key) { return !applied.contains(key); });
    addEntries(stored,
               withEntries(changes.entries, [&](const QString& key) { return applied.contains(key); }));
    return true;
}

bool isUpToDate(const Baseline& baseline, const StorageState& stored) {
    return agree(fingerprintsOf(stored), baseline.vault);
}

StorageState newerInVault(StorageState stored, const StorageState& held, const Baseline& baseline,
                          const QStringList& ownSites) {
    const Fingerprints inVault = fingerprintsOf(stored);
    const Fingerprints own = within(ownSites, fingerprintsOf(held));
    return withEntries(std::move(stored), [&](const QString& key) {
        // sessionStorage belongs to one tab, and this may be another.
        return !own.contains(key) || !agree(inVault, baseline.vault, key) ||
               isAmong(own[key], baseline.signedOut) ||
               (own[key].kind == EntryKind::WholeStorage && key.endsWith(u"\nsession") &&
                agree(own, baseline.browser, key));
    });
}

} // namespace baton::vault
