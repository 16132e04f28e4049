#include "core/vault/Sites.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

namespace baton::vault {
namespace {

/// Playwright's `credentials` are the passkeys of its own virtual authenticator. Each names its site's host.
QString passkeyHostOf(const QJsonValue& credential) {
    return credential[u"rpId"].toString();
}

QStringList passkeyHostsOf(const StorageState& state) {
    QStringList hosts;
    for (const QJsonValue credential : state.extra[u"credentials"].toArray())
        hosts << passkeyHostOf(credential);
    hosts.removeAll(QString());
    return hosts;
}

/// The fields beside a state, less the passkeys whose host `isRemoved`.
QJsonObject withoutPasskeys(QJsonObject extra, const std::function<bool(const QString&)>& isRemoved) {
    const QJsonArray all = extra.value(u"credentials").toArray();
    QJsonArray kept;
    for (const QJsonValue credential : all)
        if (const QString host = passkeyHostOf(credential); host.isEmpty() || !isRemoved(host))
            kept.append(credential);
    if (kept.size() < all.size())
        extra.insert("credentials", kept);
    return extra;
}

void noteUnusedFields(const QJsonObject& extra, const QString& place, std::vector<Skipped>& skipped) {
    // Text and numbers beside the state describe it. Lists and objects may be part of the login.
    for (auto field = extra.begin(); field != extra.end(); ++field)
        if (!field->toArray().isEmpty() || !field->toObject().isEmpty())
            skipped.push_back({QString("\"%1\"").arg(field.key().left(limits::name)) + place,
                               "Baton keeps it, but puts it into no browser"});
}

} // namespace

bool SiteFilter::admits(const QString& hostOrUrl) const {
    auto found = known_.constFind(hostOrUrl);
    if (found == known_.cend())
        found = known_.insert(hostOrUrl, sites_.contains(loginSiteOf(hostOrUrl)));
    return *found;
}

bool SiteFilter::admits(const Cookie& cookie) const {
    return admits(cookie.domain) && (cookie.partitionKey.isEmpty() || admits(cookie.partitionKey));
}

bool SiteFilter::admits(const OriginStorage& storage) const {
    return admits(storage.origin) && (storage.topOrigin.isEmpty() || admits(storage.topOrigin));
}

QStringList sitesOf(const StorageState& state) {
    QStringList sites;
    for (const OriginStorage& storage : state.origins)
        sites << storage.topOrigin << storage.origin;
    for (const Cookie& cookie : state.cookies)
        sites << cookie.partitionKey << cookie.domain;
    sites << passkeyHostsOf(state);
    sites.removeDuplicates();
    for (QString& site : sites)
        site = loginSiteOf(site);
    sites.removeDuplicates();
    sites.removeAll(QString());
    return sites;
}

StorageState withOnlySites(StorageState state, const QStringList& sites) {
    const SiteFilter filter(sites);
    const auto isForeign = [&](const auto& part) { return !filter.admits(part); };
    std::erase_if(state.cookies, isForeign);
    std::erase_if(state.origins, isForeign);
    state.covered.removeIf(isForeign);
    state.extra = withoutPasskeys(state.extra, isForeign);
    return state;
}

bool holdsNothing(const OriginStorage& storage) {
    return storage.localStorage.empty() && storage.sessionStorage.empty() && storage.indexedDb.isEmpty() &&
           storage.opfs.isEmpty();
}

bool holdsNothing(const StorageState& state) {
    return state.cookies.empty() && passkeyHostsOf(state).isEmpty() &&
           std::ranges::all_of(state.origins, [](const OriginStorage& each) { return holdsNothing(each); });
}

std::vector<Skipped> notRestorable(const StorageState& state) {
    std::vector<Skipped> skipped;
    for (const QString& host : passkeyHostsOf(state))
        skipped.push_back({"a passkey of " + host.left(limits::name),
                           "Baton keeps it, but only Playwright's own authenticator can use it"});
    noteUnusedFields(withoutPasskeys(state.extra, [](const QString& /*host*/) { return true; }), {}, skipped);
    for (const OriginStorage& storage : state.origins) {
        const QString origin = withoutSecrets(storage.origin);
        if (webOriginOf(storage.origin).isEmpty())
            skipped.push_back({"the storage of " + origin, "it is not an http or https origin"});
        else
            noteUnusedFields(storage.extra, " of " + origin, skipped);
    }
    return skipped;
}

} // namespace baton::vault
