#include "core/chromium/storage/StorageTransfer.h"

#include "core/chromium/storage/Cookies.h"
#include "core/chromium/storage/HiddenPage.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/vault/Sites.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

namespace baton::chromium {
namespace {

using page::Depth;
using page::Restored;
using vault::OriginStorage;
using vault::StorageState;

// This is short, because a page that hangs or shows a dialog must not hold up the rest.
constexpr Duration openFrameTimeout = 3s;
constexpr int mostFrameLevels = 8;

QString describe(const StoragePlace& place) {
    return place.topOrigin.isEmpty() ? place.origin : place.origin + " in " + place.topOrigin;
}

/// The origin that set a cookie, as far as Chromium remembers.
QString originOf(const vault::Cookie& cookie) {
    const bool secure = cookie.secure || cookie.extra[u"sourceScheme"] != "NonSecure";
    const int port = cookie.extra[u"sourcePort"].toInt();
    return webOriginOf((secure ? "https://" : "http://") + cookie.host() +
                       (port > 0 ? ':' + QString::number(port) : QString()));
}

struct OpenFrames {
    QList<StoragePlace> places;
    /// Keyed by `StoragePlace::key`. The first frame that has any items wins.
    QHash<QString, vault::Items> sessionStorage;
    bool firstAnswered = false;
};

/// The sessions of every tab and frame in the context, starting with those of `first`.
std::vector<cdp::Session> sessionsOf(const Context& context, const Tab* first) {
    std::vector<cdp::Session> sessions = first ? first->sessions() : std::vector<cdp::Session>();
    for (const Tab* other : context.tabs())
        if (other != first)
            std::ranges::copy(other->sessions(), std::back_inserter(sessions));
    return sessions;
}

Task<OpenFrames> readOpenFrames(std::vector<cdp::Session> sessions) {
    const QString expression = scriptCall(QStringList("items"), "batonItems.readSession");
    const auto answers = co_await evaluateInEveryFrame(sessions, expression, openFrameTimeout);
    // A sandboxed frame gives no answer, and has no storage to lose.
    OpenFrames frames{.firstAnswered = answers.value(0).isString()};
    for (const QJsonValue& answer : answers) {
        if (!answer.isString())
            continue;
        const OriginStorage frame = vault::importState(answer.toString().toUtf8()).origins.at(0);
        const QStringList above = frame.extra[u"ancestors"].toVariant().toStringList();
        const bool isPartitioned = !std::ranges::all_of(above, std::bind_front(isSameSite, frame.origin));
        const StoragePlace place{webOriginOf(frame.origin),
                                 isPartitioned ? webOriginOf(above.last()) : QString()};
        frames.places << place;
        if (vault::Items& items = frames.sessionStorage[place.key()]; items.empty())
            items = frame.sessionStorage;
    }
    co_return frames;
}

/// Returns false if the storage could not be restored.
Task<bool> restoreSessionStorage(QPointer<Tab> tab, OriginStorage storage) {
    QJsonArray items;
    for (const auto& [name, value] : storage.sessionStorage)
        items.append(json::object("name", name, "value", value));
    const QString expression = scriptCall(QStringList("items"), "batonItems.writeSession",
                                          json::object("origin", storage.origin, "sessionStorage", items));
    const auto written = co_await evaluateInEveryFrame(tab->sessions(), expression, openFrameTimeout);
    // A script that waits for the tab's next visit does not run in a cross-site frame.
    const bool mayWait = tab && storage.topOrigin.isEmpty();
    if (!written.contains(true) && mayWait)
        co_await tab->runAtNextVisit(storage.origin, expression);
    co_return written.contains(true) || mayWait;
}

StorageState parseStorage(const QByteArray& answer) {
    return vault::importState(HiddenPage::textOf(answer));
}

QByteArray serializeStorage(OriginStorage storage) {
    storage.topOrigin.clear();
    return vault::exportState({.origins = {std::move(storage)}});
}

} // namespace

Task<> catchUpWithFrames(Context context) {
    // Each level of frames that has just loaded takes a round trip to attach.
    size_t known = 0;
    for (int level = 0; level < mostFrameLevels; ++level) {
        co_await context.browser->catchUp();
        const size_t attached = sessionsOf(context, nullptr).size();
        if (std::exchange(known, attached) == attached)
            break;
    }
    std::vector<Task<>> reading;
    for (const Tab* tab : context.tabs())
        reading.push_back(tab->catchUp());
    co_await waitAtMost(openFrameTimeout, allSettled(std::move(reading)));
}

Task<StorageState> captureState(Context context, std::optional<QStringList> sites, Depth depth,
                                QPointer<Tab> first) {
    StorageState state;
    state.cookies = co_await readCookies(context, sites);
    if (depth == Depth::Cookies)
        co_return state;

    co_await catchUpWithFrames(context);
    const std::vector<cdp::Session> sessions = sessionsOf(context, first);
    const bool onWeb = first && !webOriginOf(first->url()).isEmpty();
    const OpenFrames open = co_await readOpenFrames(sessions);
    if (onWeb && !open.firstAnswered)
        state.skipped.push_back({"sessionStorage", "the page does not answer"});

    for (const StoragePlace& place : open.places)
        context.history().notePlace(place);
    ContextHistory history = context.history();
    if (depth == Depth::Everything)
        for (const vault::Cookie& cookie : state.cookies)
            history.notePlace({originOf(cookie)});

    const vault::SiteFilter filter(sites.value_or(QStringList()));
    const QByteArray options = json::compact(json::object("allOrNone", depth == Depth::KnownPlaces));
    HiddenPage hiddenPage(context);
    for (const StoragePlace& place : history.places()) {
        OriginStorage storage{.origin = place.origin, .topOrigin = place.topOrigin};
        if (sites && !filter.admits(storage))
            continue;
        bool wasRead = false;
        try {
            const QByteArray answer = co_await hiddenPage.callAt(place, "read", options);
            const auto parsing = context.workers->run(std::bind_front(parseStorage, answer));
            StorageState found = co_await parsing;
            storage = std::move(found.origins.at(0));
            storage.topOrigin = place.topOrigin;
            std::ranges::copy(found.skipped, std::back_inserter(state.skipped));
            state.covered << place.origin;
            wasRead = true;
        } catch (const Error& error) {
            if (!context.browser->isConnected())
                throw;
            state.skipped.push_back({"the storage of " + describe(place), error.cause().english()});
        }
        storage.sessionStorage = open.sessionStorage[place.key()];
        if (depth == Depth::Everything ? !holdsNothing(storage) : wasRead)
            state.origins.push_back(std::move(storage));
    }
    state.covered.removeDuplicates();
    co_return state;
}

Task<Restored> restoreState(Context context, QPointer<Tab> tab, StorageState state) {
    Restored report;
    const auto offered = std::ssize(state.cookies);
    report.skipped = co_await writeCookies(context, std::exchange(state.cookies, {}));
    report.cookies = static_cast<int>(offered - std::ssize(report.skipped));
    std::ranges::copy(notRestorable(state), std::back_inserter(report.skipped));

    HiddenPage hiddenPage(context);
    for (OriginStorage& storage : state.origins) {
        const StoragePlace place{webOriginOf(storage.origin), webOriginOf(storage.topOrigin)};
        if (place.origin.isEmpty())
            continue;
        storage.origin = place.origin;
        // Noting the place makes a later save keep it, even if this run never visits it.
        context.history().notePlace(place);
        try {
            if (const auto items = std::ssize(storage.sessionStorage); items > 0) {
                bool restored = false;
                if (tab)
                    restored = co_await restoreSessionStorage(tab, storage);
                report.sessionStorage += restored ? static_cast<int>(items) : 0;
                if (!restored)
                    report.skipped.push_back(
                        {"the sessionStorage of " + describe(place), "its frame is not open"});
            }
            storage.sessionStorage.clear();
            if (holdsNothing(storage))
                continue;
            const auto writing = context.workers->run(std::bind_front(serializeStorage, std::move(storage)));
            const QByteArray text = co_await writing;
            const QByteArray answer = co_await hiddenPage.callAt(place, "write", text);
            const QJsonObject written = json::parseObject(HiddenPage::textOf(answer), "The answer");
            report.localStorage += written[u"items"].toInt();
            report.databases += written[u"databases"].toInt();
            report.files += written[u"files"].toInt();
            std::ranges::copy(vault::importSkipped(written[u"skipped"]), std::back_inserter(report.skipped));
        } catch (const Error& error) {
            if (!context.browser->isConnected())
                throw;
            report.skipped.push_back({"the storage of " + describe(place), error.cause().english()});
        }
    }
    co_return report;
}

} // namespace baton::chromium
