#include "core/browser/Tab.h"

#include "core/base/Json.h"
#include "core/base/Urls.h"
#include "core/browser/IsolatedWorld.h"

#include <QJsonArray>

namespace baton::browser {

namespace {

constexpr Duration yieldingTime = 1s;

QString addressOf(const QJsonValue& frame) {
    return frame[u"unreachableUrl"].toString(frame[u"url"].toString() + frame[u"urlFragment"].toString());
}

} // namespace

using protocol::Direction;
using protocol::Trouble;

Tab::Tab(const cdp::Session& session, const QJsonObject& info, int number, int jpegQuality)
    : session_(session), id_(info[u"targetId"].toString()), contextId_(info[u"browserContextId"].toString()),
      openerId_(info[u"openerId"].toString()), number_(number), title_(info[u"title"].toString()),
      state_{.url = info[u"url"].toString()}, screencast_(session, jpegQuality),
      input_([this] { return sessions(); }, screencast_) {
    connect(&input_, &PageInput::stalledChanged, this, &Tab::changed);
    session_.listen(this, [this](const cdp::Message& event) { handle(event); });
    // Not awaited: Page.enable hangs for as long as an earlier dialog is open.
    session_.send("Inspector.enable");
    session_.send("Page.enable");
    followFrames(session_);
    detach(readAddress());
    detach(readHistory());
}

bool Tab::isBlank() const {
    return url().isEmpty() || url() == u"about:blank" || url().startsWith(u"chrome://new");
}

protocol::PageState Tab::state() const {
    protocol::PageState state = state_;
    if (state.trouble == Trouble::None && input_.isStalled())
        state.trouble = Trouble::Unresponsive;
    return state;
}

std::vector<cdp::Session> Tab::sessions() const {
    std::vector all{session_};
    for (const QString& id : frameSessions_)
        all.push_back(session_.child(id));
    return all;
}

Lease Tab::watch() {
    auto cast = std::make_shared<Lease>(screencast_.watch());
    detach(keepAwake());
    return makeLease(this, [this, cast] {
        cast->reset();
        if (!screencast_.isWatched() && std::exchange(focusEmulated_, false))
            session_.send("Emulation.setFocusEmulationEnabled", {{"enabled", false}});
    });
}

Task<> Tab::keepAwake() {
    const QPointer self(this);
    // The emulation is shared with other clients. Where one has it on, switching ours off would end theirs.
    const QJsonValue awake = co_await evaluate(session_, id_, "document.hasFocus()");
    if (self && !awake.toBool() && screencast_.isWatched() && !std::exchange(focusEmulated_, true))
        session_.send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

Task<> Tab::navigate(Direction direction, QString url) {
    const cdp::Session session = session_;
    // The operator asks a second time, which answers the page's question, and the first navigation goes on.
    if (state_.trouble == Trouble::Dialog && askingToLeave_) {
        co_await session.send("Page.handleJavaScriptDialog", json::object("accept", true));
        co_return;
    }
    if (state_.trouble == Trouble::Dialog || input_.isStalled())
        co_await unblock();

    if (direction == Direction::Url) {
        co_await session.send("Page.navigate", json::object("url", url, "transitionType", "typed"));
    } else if (direction == Direction::Reload) {
        co_await session.send("Page.reload");
    } else {
        const QJsonObject history = co_await session.call("Page.getNavigationHistory");
        const int index = history[u"currentIndex"].toInt() + (direction == Direction::Back ? -1 : 1);
        const QJsonValue entry = history[u"entries"][index];
        if (entry.isObject())
            co_await session.send("Page.navigateToHistoryEntry", json::object("entryId", entry[u"id"]));
    }
}

Task<> Tab::load(QString url) {
    const QPointer self(this);
    co_await navigate(Direction::Url, url);
    if (self)
        co_await loaded();
}

Task<> Tab::loaded() {
    if (!state_.loading)
        co_return;
    const Deferred<> loaded;
    const auto waiting = makeLater<QObject>();
    connect(this, &QObject::destroyed, waiting.get(), [loaded] { loaded.resolve(); });
    connect(this, &Tab::changed, waiting.get(), [this, loaded] {
        if (!state_.loading)
            loaded.resolve();
    });
    co_await loaded;
}

Task<> Tab::runAtNextVisit(QString origin, QString expression) {
    const QPointer self(this);
    const QJsonObject script =
        co_await session_.call("Page.addScriptToEvaluateOnNewDocument",
                               json::object("source", ownScript(expression), "worldName", worldName));
    if (self)
        awaitingVisit_.insert(origin, script);
}

Task<> Tab::unblock() {
    const cdp::Session session = session_;
    if (state_.trouble == Trouble::Dialog)
        session.send("Page.handleJavaScriptDialog", {{"accept", false}});
    try {
        co_await session.call("Page.getFrameTree", QJsonObject(), yieldingTime);
    } catch (const Error&) {
        session.send("Runtime.terminateExecution");
    }
}

void Tab::setTitle(const QString& title) {
    if (std::exchange(title_, title) != title)
        emit changed();
}

void Tab::handle(const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    // A tab's main frame has the id of its target.
    const bool inMainFrame = params[u"frameId"] == id_;

    if (method == u"Page.screencastFrame") {
        screencast_.accept(event);
    } else if (method == u"Page.frameNavigated") {
        const QJsonObject frame = params[u"frame"].toObject();
        noteVisit(event);
        if (!frame.contains(u"parentId")) {
            showsError_ = frame.contains(u"unreachableUrl");
            navigated(addressOf(frame));
        }
    } else if (method == u"Page.navigatedWithinDocument" && inMainFrame) {
        navigated(params[u"url"].toString());
    } else if ((method == u"Page.frameStartedLoading" || method == u"Page.frameStoppedLoading") &&
               inMainFrame) {
        state_.loading = method == u"Page.frameStartedLoading";
        emit changed();
        detach(readHistory());
    } else if (method == u"Page.screencastVisibilityChanged" && !params[u"visible"].toBool()) {
        detach(keepAwake());
    } else if (method == u"Page.javascriptDialogOpening") {
        askingToLeave_ = params[u"type"] == "beforeunload";
        setTrouble(Trouble::Dialog);
    } else if (method == u"Page.javascriptDialogClosed") {
        setTrouble(Trouble::None);
    } else if (method == u"Inspector.targetCrashed") {
        setTrouble(Trouble::Crashed);
    } else if (method == u"Inspector.targetReloadedAfterCrash") {
        setTrouble(Trouble::None);
        screencast_.restart();
    } else {
        handleFrames(event);
    }
}

void Tab::followFrames(const cdp::Session& session) {
    session.send("Target.setAutoAttach", {{"autoAttach", true},
                                          {"waitForDebuggerOnStart", false},
                                          {"flatten", true},
                                          {"filter", QJsonArray{QJsonObject{{"type", "iframe"}}}}});
}

void Tab::handleFrames(const cdp::Message& event) {
    const QString id = event.params().value(u"sessionId").toString();
    if (event.method() == u"Page.frameNavigated") {
        noteVisit(event);
    } else if (event.method() == u"Target.detachedFromTarget") {
        frameSessions_.removeOne(id);
    } else if (event.method() == u"Target.attachedToTarget") {
        frameSessions_.append(id);
        const cdp::Session frame = session_.child(id);
        frame.listen(this, [this](const cdp::Message& inner) { handleFrames(inner); });
        frame.send("Page.enable");
        followFrames(frame);
        emit frameAttached(frame);
    }
}

void Tab::navigated(const QString& url) {
    state_.url = url;
    markUsed();
    emit changed();
    detach(readHistory());
}

/// TargetInfo, which the address starts from, may name a page that is still being fetched and never comes.
Task<> Tab::readAddress() {
    const QPointer self(this);
    const QJsonObject answer = co_await session_.send("Page.getFrameTree");
    if (!self)
        co_return;
    const QString address = addressOf(answer[u"frameTree"][u"frame"]);
    // A tab that has never loaded anything says ":".
    state_.url = address.size() > 1 ? address : "about:blank";
    emit changed();
}

void Tab::noteVisit(const cdp::Message& event) {
    const QString origin = webOriginOf(event.json[u"params"][u"frame"][u"url"].toString());
    if (origin.isEmpty())
        return;
    emit visited(origin);
    // The scripts run only in the tab's own session, not in a cross-site frame's.
    while (event.json[u"sessionId"] == session_.id() && awaitingVisit_.contains(origin))
        session_.send("Page.removeScriptToEvaluateOnNewDocument", awaitingVisit_.take(origin));
}

Task<> Tab::readHistory() {
    const QPointer self(this);
    const QJsonObject history = co_await session_.send("Page.getNavigationHistory");
    if (!self)
        co_return;
    const int index = history[u"currentIndex"].toInt();
    const QJsonArray entries = history[u"entries"].toArray();
    state_.canGoBack = index > 0;
    state_.canGoForward = index + 1 < entries.size();
    title_ = entries.at(index)[u"title"].toString(title_);
    emit changed();
}

void Tab::setTrouble(Trouble trouble) {
    state_.trouble = trouble;
    emit changed();
}

} // namespace baton::browser
