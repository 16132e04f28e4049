#include "core/chromium/storage/Cookies.h"

#include "core/json/Json.h"
#include "core/vault/Sites.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

#include <QSet>

namespace baton::chromium {
namespace {

using vault::Cookie;

QJsonObject toCdp(const Cookie& cookie) {
    QJsonObject object = vault::toJson(cookie);
    if (!cookie.expires)
        object.remove("expires");
    // Chromium refuses None without Secure. Adding Secure would keep the cookie from its own http site.
    if (cookie.sameSite == vault::SameSite::None && !cookie.secure)
        object.remove("sameSite");
    if (!cookie.partitionKey.isEmpty())
        object.insert("partitionKey", json::object("topLevelSite", cookie.partitionKey,
                                                   "hasCrossSiteAncestor", cookie.crossSiteAncestor));
    return object;
}

QString identityOf(const Cookie& cookie) {
    return QStringList{cookie.name, cookie.value, cookie.host().toLower(), cookie.path}.join('\n');
}

/// Chromium refuses a whole batch for one cookie, so a refused batch is tried again in halves.
Task<> setBatch(cdp::Session root, QJsonObject context, QList<QJsonObject> cookies) {
    QJsonArray list;
    for (const QJsonObject& cookie : cookies)
        list.append(cookie);
    context.insert("cookies", list);
    bool refused = false;
    try {
        co_await root.call("Storage.setCookies", context);
    } catch (const Error&) {
        refused = true;
    }
    if (!refused || cookies.size() <= 1)
        co_return;
    co_await root.call("Browser.getVersion"); // This throws if the browser itself has failed.
    co_await setBatch(root, context, cookies.first(cookies.size() / 2));
    co_await setBatch(root, context, cookies.sliced(cookies.size() / 2));
}

std::vector<Cookie> parseCookies(const QByteArray& answer, const std::optional<QStringList>& sites) {
    vault::StorageState state = vault::importState(answer);
    if (sites)
        state = vault::withOnlySites(std::move(state), *sites);
    for (Cookie& cookie : state.cookies)
        cookie.extra.remove("size");
    std::ranges::sort(state.cookies, {},
                      [](const Cookie& cookie) { return std::tie(cookie.domain, cookie.name, cookie.path); });
    return std::move(state.cookies);
}

bool hasExpired(const Cookie& cookie) {
    return cookie.expires && *cookie.expires <= inSeconds(systemNow().time_since_epoch());
}

std::vector<vault::Skipped> missingFrom(const std::vector<Cookie>& stored,
                                        const std::vector<Cookie>& wanted) {
    QSet<QString> present;
    for (const Cookie& cookie : stored)
        present << identityOf(cookie);
    std::vector<vault::Skipped> skipped;
    for (const Cookie& cookie : wanted)
        if (hasExpired(cookie) || !present.contains(identityOf(cookie)))
            skipped.push_back({QString("cookie \"%1\" of %2").arg(cookie.name, cookie.domain),
                               hasExpired(cookie) ? "it has expired"
                                                  : "the browser refused its name, value or attributes"});
    return skipped;
}

} // namespace

Task<std::vector<Cookie>> readCookies(Context context, std::optional<QStringList> sites) {
    const QByteArray answer = co_await context.browser->root().callUnparsed(
        "Storage.getCookies", json::compact(context.params), cdp::Session::patience);
    const auto parsing = context.workers->run(std::bind_front(parseCookies, answer, sites));
    co_return co_await parsing;
}

Task<std::vector<vault::Skipped>> writeCookies(Context context, std::vector<Cookie> cookies) {
    if (cookies.empty())
        co_return std::vector<vault::Skipped>();
    // Cookies go in batches, so that live views can send pictures between them.
    constexpr qsizetype batchSize = 500;
    QList<QJsonObject> batch;
    for (const Cookie& cookie : cookies) {
        if (!hasExpired(cookie))
            batch << toCdp(cookie);
        if (batch.size() == batchSize || &cookie == &cookies.back())
            co_await setBatch(context.browser->root(), context.params, std::exchange(batch, {}));
    }

    // Chromium drops some cookies without an error, so they are read back to find out which.
    std::vector<Cookie> stored = co_await readCookies(context, std::nullopt);
    const auto comparing =
        context.workers->run(std::bind_front(missingFrom, std::move(stored), std::move(cookies)));
    co_return co_await comparing;
}

Task<> removeCookies(Context context, std::vector<Cookie> cookies) {
    QList<QJsonObject> expired;
    for (Cookie& cookie : cookies) {
        cookie.expires = 1;
        expired << toCdp(cookie);
    }
    if (!expired.isEmpty())
        co_await setBatch(context.browser->root(), context.params, expired);
}

} // namespace baton::chromium
