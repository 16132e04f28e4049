#include "core/browser/Cookies.h"

#include "core/base/Json.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

#include <QSet>

namespace baton::browser {
namespace {

using vault::Cookie;

QJsonObject toCdp(const Cookie& cookie) {
    QJsonObject object = vault::toJson(cookie);
    if (!cookie.expires)
        object.remove("expires");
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
    co_await root.call("Browser.getVersion"); // Throws if the fault is the browser's.
    co_await setBatch(root, context, cookies.first(cookies.size() / 2));
    co_await setBatch(root, context, cookies.sliced(cookies.size() / 2));
}

} // namespace

Task<std::vector<Cookie>> readCookies(cdp::Session root, QJsonObject context) {
    const QJsonObject answer = co_await root.call("Storage.getCookies", context);
    std::vector<Cookie> cookies = vault::importState(answer[u"cookies"]).cookies;
    for (Cookie& cookie : cookies)
        cookie.extra.remove("size");
    std::ranges::sort(cookies, {},
                      [](const Cookie& cookie) { return std::tie(cookie.domain, cookie.name, cookie.path); });
    co_return cookies;
}

Task<std::vector<vault::Skipped>> writeCookies(cdp::Session root, QJsonObject context,
                                               std::vector<Cookie> cookies) {
    const double now = inSeconds(systemNow().time_since_epoch());
    const auto hasExpired = [now](const Cookie& cookie) { return cookie.expires && *cookie.expires <= now; };
    QList<QJsonObject> live;
    for (const Cookie& cookie : cookies)
        if (!hasExpired(cookie))
            live << toCdp(cookie);
    co_await setBatch(root, context, live);

    // Some cookies are dropped with no error, so only reading them back tells.
    const std::vector<Cookie> stored = co_await readCookies(root, context);
    QSet<QString> present;
    for (const Cookie& cookie : stored)
        present << identityOf(cookie);
    std::vector<vault::Skipped> skipped;
    for (const Cookie& cookie : cookies)
        if (hasExpired(cookie) || !present.contains(identityOf(cookie)))
            skipped.push_back({QString("cookie \"%1\" of %2").arg(cookie.name, cookie.domain),
                               hasExpired(cookie) ? "it has expired"
                                                  : "the browser refused its name, value or attributes"});
    co_return skipped;
}

} // namespace baton::browser
