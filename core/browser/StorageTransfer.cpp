#include "core/browser/StorageTransfer.h"

#include "core/base/Json.h"
#include "core/base/Urls.h"
#include "core/browser/Cookies.h"
#include "core/browser/HiddenPage.h"
#include "core/browser/IsolatedWorld.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

namespace baton::browser {
namespace {

using vault::OriginStorage;
using vault::StorageState;

// Short, because a page that hangs or shows a dialog must not hold up the rest.
constexpr Duration liveTime = 3s;

QString storageCall(const QString& function, const QJsonObject& argument = {}) {
    return scriptCall({"items", "values", "storage"}, "batonStorage." + function, argument);
}

/// The origin that set a cookie, as far as Chromium remembers.
QString originOf(const vault::Cookie& cookie) {
    const bool secure = cookie.secure || cookie.extra[u"sourceScheme"] != "NonSecure";
    const int port = cookie.extra[u"sourcePort"].toInt();
    return webOriginOf((secure ? "https://" : "http://") + cookie.host() +
                       (port > 0 ? ':' + QString::number(port) : QString()));
}

/// By origin, for every open frame. The first tab that has any for an origin wins.
Task<QMap<QString, vault::Items>> readSessionStorage(std::vector<cdp::Session> sessions) {
    const QString expression = scriptCall(QStringList("items"), "batonItems.readSession");
    const auto answers = co_await evaluateInEveryFrame(sessions, expression, liveTime);
    QMap<QString, vault::Items> byOrigin;
    for (const QJsonValue& answer : answers) {
        if (!answer.isString())
            continue;
        const OriginStorage frame = vault::importState(answer.toString().toUtf8()).origins.at(0);
        if (byOrigin[frame.origin].empty())
            byOrigin[frame.origin] = frame.sessionStorage;
    }
    // The tab's own main frame comes first. A sandboxed frame has no storage to lose.
    if (!answers.value(0).isString())
        byOrigin.insert(QString(), {});
    co_return byOrigin;
}

Task<> restoreSessionStorage(Tab* tab, OriginStorage storage) {
    storage.localStorage.clear();
    storage.indexedDb = QJsonArray();
    const QString expression =
        scriptCall(QStringList("items"), "batonItems.writeSession", vault::toJson(storage));
    const QPointer alive(tab);
    const auto written = co_await evaluateInEveryFrame(tab->sessions(), expression, liveTime);
    if (alive && !written.contains(true))
        co_await alive->runAtNextVisit(storage.origin, expression);
}

} // namespace

Task<StorageState> captureState(Browser::Ptr browser, Tab* tab) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the tab may go while this waits
    const QString contextId = tab->contextId();
    const bool onWeb = !webOriginOf(tab->url()).isEmpty();
    std::vector<cdp::Session> sessions = tab->sessions();
    for (const Tab* other : browser->tabs())
        if (other != tab && other->contextId() == contextId)
            std::ranges::copy(other->sessions(), std::back_inserter(sessions));

    const QJsonObject context = co_await browser->contextParams(contextId);
    StorageState state;
    state.cookies = co_await readCookies(browser->root(), context);
    const auto live = co_await readSessionStorage(sessions);
    if (onWeb && live.contains(QString()))
        state.skipped.push_back({"sessionStorage", "the page does not answer"});

    QStringList origins = browser->originsSeenIn(contextId);
    for (const QString& origin : live.keys())
        origins << webOriginOf(origin);
    for (const vault::Cookie& cookie : state.cookies)
        origins << originOf(cookie);
    origins.removeAll(QString());
    origins.removeDuplicates();

    HiddenPage page(browser, context);
    for (const QString& origin : origins) {
        OriginStorage storage{origin};
        try {
            const QJsonValue answer = co_await page.evaluateAt(origin, storageCall("read"));
            const StorageState found = vault::importState(answer.toString().toUtf8());
            storage = found.origins.at(0);
            std::ranges::copy(found.skipped, std::back_inserter(state.skipped));
            state.covered << origin;
        } catch (const Error& error) {
            if (!browser->isConnected())
                throw;
            state.skipped.push_back({"the storage of " + origin, error.cause()});
        }
        storage.sessionStorage = live[origin];
        if (storage != OriginStorage{origin})
            state.origins.push_back(storage);
    }
    co_return state;
}

Task<std::vector<vault::Cookie>> captureCookies(Browser::Ptr browser, Tab* tab) {
    const QJsonObject context = co_await browser->contextParams(tab->contextId());
    co_return co_await readCookies(browser->root(), context);
}

Task<Restored> restoreState(Browser::Ptr browser, QPointer<Tab> tab, StorageState state) {
    if (!tab)
        throw Error(ErrorCode::Conflict, "The page was closed.");
    const QString contextId = tab->contextId();
    const QJsonObject context = co_await browser->contextParams(contextId);
    Restored report;
    report.skipped = co_await writeCookies(browser->root(), context, state.cookies);
    report.cookies = static_cast<int>(state.cookies.size() - report.skipped.size());

    HiddenPage page(browser, context);
    for (OriginStorage& storage : state.origins) {
        const QString given = std::exchange(storage.origin, webOriginOf(storage.origin));
        try {
            if (storage.origin.isEmpty())
                throw Error(ErrorCode::Validation, "It is not an http or https origin.");
            // So that a later save keeps it, even if this run never goes there.
            browser->noteOrigin(contextId, storage.origin);
            if (tab && !storage.sessionStorage.empty()) {
                co_await restoreSessionStorage(tab, storage);
                report.sessionStorage += static_cast<int>(storage.sessionStorage.size());
            }
            if (storage.localStorage.empty() && storage.indexedDb.isEmpty())
                continue;
            const QJsonValue written =
                co_await page.evaluateAt(storage.origin, storageCall("write", vault::toJson(storage)));
            report.localStorage += written[u"items"].toInt();
            report.databases += written[u"databases"].toInt();
            std::ranges::copy(vault::importSkipped(written[u"skipped"]), std::back_inserter(report.skipped));
        } catch (const Error& error) {
            if (!browser->isConnected())
                throw;
            report.skipped.push_back({"the storage of " + withoutSecrets(given), error.cause()});
        }
    }
    co_return report;
}

} // namespace baton::browser
