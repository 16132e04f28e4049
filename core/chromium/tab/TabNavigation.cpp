#include "core/chromium/tab/TabNavigation.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

#include <QJsonArray>

namespace baton::chromium {
namespace {

using protocol::Direction;

constexpr Duration arrivingTime = 3s;

QString addressOf(const QJsonObject& frame) {
    return frame[u"unreachableUrl"].toString(frame[u"url"].toString() + frame[u"urlFragment"].toString());
}

} // namespace

TabNavigation::TabNavigation(cdp::Session session, const QJsonObject& info)
    : session_(std::move(session)), tabId_(info[u"targetId"].toString()), title_(info[u"title"].toString()),
      state_{.url = info[u"url"].toString()} {}

void TabNavigation::follow(const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    // A tab's main frame has the id of its target.
    const bool inMainFrame = params[u"frameId"] == tabId_;

    if (method == u"Page.frameNavigated") {
        const QJsonObject frame = params[u"frame"].toObject();
        if (frame.contains(u"parentId"))
            return;
        state_.error = state_.errorSite = QString();
        hasNavigated_ = true;
        showsError_ = frame.contains(u"unreachableUrl");
        moveTo(addressOf(frame), true);
    } else if (method == u"Page.navigatedWithinDocument" && inMainFrame) {
        moveTo(params[u"url"].toString(), false);
    } else if ((method == u"Page.frameStartedLoading" || method == u"Page.frameStoppedLoading") &&
               inMainFrame) {
        setLoading(method == u"Page.frameStartedLoading");
        tasks_.start(ignoringFailure(readHistory()));
    } else if (method == u"Inspector.targetCrashed") {
        setLoading(false);
    }
}

void TabNavigation::followAnyFrame(const cdp::Session& session, const cdp::Message& event) {
    if (event.method() == u"Page.frameNavigated")
        checkForError(session, event.params().value(u"frame").toObject());
}

void TabNavigation::noteFrame(const cdp::Session& session, const QJsonObject& frame) {
    if (frame[u"id"] == tabId_) {
        // A tab that has never loaded anything gives ":" as its address.
        const QString address = addressOf(frame);
        state_.url = address.size() > 1 ? address : "about:blank";
        showsError_ = frame.contains(u"unreachableUrl");
        emit changed();
    }
    checkForError(session, frame);
}

void TabNavigation::setTitle(const QString& title) {
    if (std::exchange(title_, title) != title)
        emit changed();
}

Task<> TabNavigation::go(Direction direction, QString url) {
    if (direction == Direction::Url) {
        const Deferred<> arrived;
        const auto waiting = makeLater<QObject>();
        connect(
            this, &TabNavigation::moved, waiting.get(), [arrived] { arrived.resolve(); },
            Qt::QueuedConnection);
        const QJsonObject answer =
            co_await session_.send("Page.navigate", json::object("url", url, "transitionType", "typed"));
        // The browser answers before the page reports its new address.
        if (!answer.contains(u"errorText"))
            co_await arrived.resolveAfter(arrivingTime);
    } else if (direction == Direction::Reload) {
        co_await session_.send("Page.reload");
    } else {
        const QJsonObject history = co_await session_.call("Page.getNavigationHistory");
        const int index = history[u"currentIndex"].toInt() + (direction == Direction::Back ? -1 : 1);
        const QJsonValue entry = history[u"entries"][index];
        if (entry.isObject())
            co_await session_.send("Page.navigateToHistoryEntry", json::object("entryId", entry[u"id"]));
    }
}

Task<> TabNavigation::loaded() {
    if (!state_.loading)
        co_return;
    const Deferred<> loaded;
    const auto waiting = makeLater<QObject>();
    connect(this, &TabNavigation::changed, waiting.get(), [this, loaded] {
        if (!state_.loading)
            loaded.resolve();
    });
    co_await loaded;
}

void TabNavigation::moveTo(const QString& url, bool isNewDocument) {
    state_.url = url;
    emit moved(isNewDocument);
    emit changed();
    tasks_.start(ignoringFailure(readHistory()));
}

void TabNavigation::setLoading(bool loading) {
    state_.loading = loading;
    emit changed();
}

void TabNavigation::checkForError(const cdp::Session& session, const QJsonObject& frame) {
    if (frame.contains(u"unreachableUrl"))
        tasks_.start(ignoringFailure(readError(session, frame)));
}

Task<> TabNavigation::readError(cdp::Session session, QJsonObject frame) {
    const QString url = state_.url;
    const QString frameId = frame.value(u"id").toString();
    const QJsonValue name =
        co_await evaluate(session, frameId, scriptCall(QStringList("load-error"), "batonLoadError"));
    if (url != state_.url || (frameId == tabId_) != showsError_)
        co_return;
    state_.error = name.toString().left(limits::name);
    state_.errorSite = showsError_ ? QString() : siteOf(addressOf(frame));
    emit changed();
}

Task<> TabNavigation::readHistory() {
    const QJsonObject history = co_await session_.send("Page.getNavigationHistory");
    const int index = history[u"currentIndex"].toInt();
    const QJsonArray entries = history[u"entries"].toArray();
    state_.canGoBack = index > 0;
    state_.canGoForward = index + 1 < entries.size();
    title_ = entries.at(index)[u"title"].toString(title_);
    emit changed();
}

} // namespace baton::chromium
