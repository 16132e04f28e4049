#include "core/vault/StateExport.h"

#include "core/json/Json.h"
#include "core/json/JsonText.h"
#include "core/vault/CookiesTxt.h"
#include "core/vault/DatabaseValues.h"

namespace baton::vault {
namespace {

/// Appends the parts between two brackets, with commas.
template <class Parts, class Append>
void appendAll(QByteArray& out, const char* brackets, const Parts& parts, Append append) {
    out += brackets[0];
    bool isFirst = true;
    for (const auto& part : parts) {
        if (!std::exchange(isFirst, false))
            out += ',';
        append(part);
    }
    out += brackets[1];
}

/// Closes an object that has members already, after adding these.
void appendRest(QByteArray& out, const QJsonObject& members) {
    if (!members.isEmpty())
        out += ',';
    out += QByteArrayView(json::compact(members)).sliced(1);
}

void appendItems(QByteArray& out, const Items& items, Format format) {
    const bool asMap = format == Format::W3Pilot;
    appendAll(out, asMap ? "{}" : "[]", items, [&](const auto& item) {
        json::appendString(out += asMap ? "" : R"({"name":)", item.first);
        json::appendString(out += asMap ? ":" : R"(,"value":)", item.second);
        out += asMap ? "" : "}";
    });
}

/// All that an origin has beside its items and databases.
QJsonObject headOf(const OriginStorage& origin) {
    QJsonObject object = origin.extra;
    object.insert("origin", origin.origin);
    if (!origin.topOrigin.isEmpty())
        object.insert("topOrigin", origin.topOrigin);
    return object;
}

void appendOrigin(QByteArray& out, const OriginStorage& origin, Format format) {
    out += QByteArrayView(json::compact(headOf(origin))).chopped(1);
    appendItems(out += R"(,"localStorage":)", origin.localStorage, format);
    if (!origin.sessionStorage.empty())
        appendItems(out += R"(,"sessionStorage":)", origin.sessionStorage, format);
    const auto appendText = [&](const QByteArray& text) { out += text; };
    const auto appendDatabase = [&](const QByteArray& text) {
        out += format == Format::Playwright165 ? withContainersAsObjects(text) : text;
    };
    if (!origin.indexedDb.isEmpty())
        appendAll(out += R"(,"indexedDB":)", "[]", origin.indexedDb, appendDatabase);
    if (!origin.opfs.isEmpty())
        appendAll(out += R"(,"opfs":)", "[]", origin.opfs, appendText);
    out += '}';
}

} // namespace

QByteArray exportState(const StorageState& state, Format format) {
    if (format == Format::Netscape)
        return writeCookiesTxt(state.cookies).toUtf8();
    // Piece by piece: a tree of it all would take many times the room.
    QByteArray out = R"({"cookies":)";
    appendAll(out, "[]", state.cookies, [&](const Cookie& cookie) { out += json::compact(toJson(cookie)); });
    // Partitioned storage has a list of its own, or other tools would give it to the origin's own pages.
    std::vector<std::reference_wrapper<const OriginStorage>> own;
    std::vector<std::reference_wrapper<const OriginStorage>> partitioned;
    for (const OriginStorage& origin : state.origins)
        (origin.topOrigin.isEmpty() ? own : partitioned).emplace_back(origin);
    const auto append = [&](const OriginStorage& origin) { appendOrigin(out, origin, format); };
    appendAll(out += R"(,"origins":)", "[]", own, append);
    if (!partitioned.empty())
        appendAll(out += R"(,"partitionedOrigins":)", "[]", partitioned, append);

    QJsonObject rest = state.extra;
    if (!state.covered.isEmpty())
        rest.insert("covered", QJsonArray::fromStringList(state.covered));
    if (!state.skipped.empty())
        rest.insert("skipped", vault::toJson(state.skipped));
    appendRest(out, rest);
    out += '\n';
    return out;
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

QJsonArray toJson(const std::vector<Skipped>& skipped) {
    QJsonArray list;
    for (const Skipped& each : skipped)
        list.append(QJsonObject{{"what", each.what}, {"why", each.why}});
    return list;
}

} // namespace baton::vault
