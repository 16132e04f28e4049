#include "core/vault/StateExport.h"

#include "core/base/Json.h"
#include "core/vault/CookiesTxt.h"

namespace baton::vault {
namespace {

QJsonValue itemsToJson(const Items& items, Format format) {
    QJsonArray list;
    QJsonObject map;
    for (const auto& [name, value] : items) {
        if (format == Format::W3Pilot)
            map.insert(name, value);
        else
            list.append(QJsonObject{{"name", name}, {"value", value}});
    }
    return format == Format::W3Pilot ? QJsonValue(map) : list;
}

} // namespace

QByteArray exportState(const StorageState& state, Format format) {
    if (format == Format::Netscape)
        return writeCookiesTxt(state.cookies).toUtf8();
    QJsonArray cookies;
    for (const Cookie& cookie : state.cookies)
        cookies.append(toJson(cookie));
    QJsonArray origins;
    for (const OriginStorage& origin : state.origins)
        origins.append(toJson(origin, format));

    QJsonObject object = state.extra;
    object.insert("cookies", cookies);
    object.insert("origins", origins);
    if (!state.covered.isEmpty())
        object.insert("covered", QJsonArray::fromStringList(state.covered));
    if (!state.skipped.empty())
        object.insert("skipped", toJson(state.skipped));
    return json::compact(object) + '\n';
}

QJsonObject toJson(const Cookie& cookie) {
    QJsonObject object = cookie.extra;
    object.insert("name", cookie.name);
    object.insert("value", cookie.value);
    object.insert("domain", cookie.domain);
    object.insert("path", cookie.path);
    object.insert("expires", cookie.expires.value_or(-1));
    object.insert("httpOnly", cookie.httpOnly);
    object.insert("secure", cookie.secure);
    // Left out when unset, because Chromium treats that differently from Lax.
    if (cookie.sameSite)
        object.insert("sameSite", nameOf(*cookie.sameSite));
    if (!cookie.partitionKey.isEmpty()) {
        object.insert("partitionKey", cookie.partitionKey);
        object.insert("_crHasCrossSiteAncestor", cookie.crossSiteAncestor);
    }
    return object;
}

QJsonObject toJson(const OriginStorage& origin, Format format) {
    QJsonObject object = origin.extra;
    object.insert("origin", origin.origin);
    object.insert("localStorage", itemsToJson(origin.localStorage, format));
    if (!origin.sessionStorage.empty())
        object.insert("sessionStorage", itemsToJson(origin.sessionStorage, format));
    if (!origin.indexedDb.isEmpty())
        object.insert("indexedDB", origin.indexedDb);
    return object;
}

QJsonArray toJson(const std::vector<Skipped>& skipped) {
    QJsonArray list;
    for (const Skipped& each : skipped)
        list.append(QJsonObject{{"what", each.what}, {"why", each.why}});
    return list;
}

} // namespace baton::vault
