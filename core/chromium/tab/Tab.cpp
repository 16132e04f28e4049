#include "core/chromium/tab/Tab.h"

#include "core/types/EnumNames.h"
#include "core/json/Json.h"
#include "core/types/Limits.h"
#include "core/net/Urls.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/chromium/tab/Base64.h"

#include <QJsonArray>
#include <QScopeGuard>

namespace baton::chromium {

namespace {

constexpr Duration yieldingTime = 1s;
constexpr Duration arrivingTime = 3s;

Task<> answerDialog(cdp::Session session, protocol::Answer answer) {
    // It fails only if somebody else has closed the dialog.
    co_await session
        .send("Page.handleJavaScriptDialog", json::object("accept", answer.accept, "promptText", answer.text))
        .settled();
}

Task<QByteArray> decodedPicture(cdp::Answer capture) {
    const QJsonObject picture = co_await capture;
    co_return stream::decodeBase64(picture[u"data"].toString().toLatin1());
}

/// Each owner's box is relative to the outermost frame of its own session.
Task<QPointF> sumOfCorners(std::vector<Frame> frames) {
    QPointF sum;
    for (const Frame& frame : frames) {
        const QJsonObject owner =
            co_await frame.session.call("DOM.getFrameOwner", json::object("frameId", frame.id));
        const QJsonObject box = co_await frame.session.call(
            "DOM.getBoxModel", json::object("backendNodeId", owner[u"backendNodeId"]));
        sum += QPointF(box[u"model"][u"content"][0].toDouble(), box[u"model"][u"content"][1].toDouble());
    }
    co_return sum;
}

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
    session_.listen(this, [this](const cdp::Message& event) {
        if (event.method() == u"Page.screencastFrame")
            return screencast_.accept(event);
        screencast_.follow(event);
        handle(event);
        handleFrames(session_, event);
    });
    // Not awaited: Page.enable hangs for as long as an earlier dialog is open.
    session_.send("Inspector.enable");
    session_.send("Page.enable");
    detach(followFrames(session_, true));
    detach(readFrames(session_, true));
    detach(readHistory());
}

bool Tab::isBlank() const {
    return url().isEmpty() || url() == u"about:blank" || url().startsWith(u"chrome://new");
}

protocol::PageState Tab::state() const {
    protocol::PageState state = state_;
    state.frameCrashed = !crashedFrames_.isEmpty();
    if (state.trouble == Trouble::None && input_.isStalled())
        state.trouble = Trouble::Unresponsive;
    return state;
}

std::vector<cdp::Session> Tab::sessions() const {
    std::vector all{session_};
    for (const auto& [id, frame] : frameSessions_)
        all.push_back(session_.child(id));
    return all;
}

Task<> Tab::catchUp() const {
    for (const Deferred<>& read : reading_.values())
        co_await read;
}

Task<QPointF> Tab::offsetOf(const Frame& frame) const {
    std::vector<Frame> chain;
    auto outer = frameSessions_.find(frame.session.id());
    if (frame.id != (outer == frameSessions_.end() ? id_ : outer->second.id))
        chain.push_back(frame);
    for (; outer != frameSessions_.end(); outer = frameSessions_.find(outer->second.session.id()))
        chain.push_back(outer->second);
    return sumOfCorners(std::move(chain));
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
    emit steered();
    // The operator asks a second time, which answers the page's question, and the first navigation goes on.
    if (state_.trouble == Trouble::Dialog && askingToLeave_) {
        co_await session.send("Page.handleJavaScriptDialog", json::object("accept", true));
        co_return;
    }
    const Deferred<> arrived;
    const auto waiting = makeLater<QObject>();
    connect(this, &Tab::moved, waiting.get(), [arrived] { arrived.resolve(); }, Qt::QueuedConnection);
    if (state_.trouble == Trouble::Dialog || (input_.isStalled() && !hasCrashed()))
        co_await unblock();

    if (direction == Direction::Url) {
        const QJsonObject answer =
            co_await session.send("Page.navigate", json::object("url", url, "transitionType", "typed"));
        // The browser answers before the page tells of its new address.
        if (!answer.contains(u"errorText"))
            co_await arrived.resolveAfter(arrivingTime);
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

Task<QByteArray> Tab::picture(const QString& format, Duration timeout) const {
    // With no clip, which would change the device metrics under the agent.
    return decodedPicture(session_.call("Page.captureScreenshot", {{"format", format}}, timeout));
}

Task<> Tab::unblock() {
    const cdp::Session session = session_;
    const auto dismiss = [this] {
        if (state_.trouble == Trouble::Dialog)
            session_.send("Page.handleJavaScriptDialog", {{"accept", false}});
    };
    dismiss();
    // One dialog may follow another.
    const QObject dismissing;
    connect(&prompts_, &Prompts::changed, &dismissing, dismiss);
    try {
        co_await session.call("Page.getFrameTree", QJsonObject(), yieldingTime);
    } catch (const Error&) {
        session.send("Runtime.terminateExecution");
    }
}

void Tab::update(const QJsonObject& info) {
    if (const QString title = info[u"title"].toString(); std::exchange(title_, title) != title)
        emit changed();
    // A page that moves to another process loses each setting that the old one had yet to confirm.
    if (!hasHeardNavigation_ && info[u"url"] != url()) {
        session_.send("Page.enable");
        detach(readFrames(session_, true));
    }
}

void Tab::handle(const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    // A tab's main frame has the id of its target.
    const bool inMainFrame = params[u"frameId"] == id_;

    if (method == u"Page.frameNavigated") {
        const QJsonObject frame = params[u"frame"].toObject();
        if (!frame.contains(u"parentId")) {
            state_.error = state_.errorSite = QString();
            holdsCode_ = false;
            hasHeardNavigation_ = true;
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
        openDialog(params);
    } else if (method == u"Page.javascriptDialogClosed" && !hasCrashed()) {
        setTrouble(Trouble::None);
    } else if (method == u"Inspector.targetCrashed") {
        state_.loading = false;
        setTrouble(Trouble::Crashed);
    } else if (method == u"Inspector.targetReloadedAfterCrash") {
        setTrouble(Trouble::None);
        screencast_.restart();
    }
}

void Tab::openDialog(const QJsonObject& dialog) {
    using protocol::PromptKind;
    const auto kind =
        enumNamed<PromptKind>(dialog[u"type"].toString().toStdString()).value_or(PromptKind::Alert);
    askingToLeave_ = kind == PromptKind::Leave;
    setTrouble(Trouble::Dialog);
    dialog_ = prompts_.raise({.kind = kind,
                              .origin = webOriginOf(dialog[u"url"].toString()),
                              .message = dialog[u"message"].toString().left(limits::longText),
                              .value = dialog[u"defaultPrompt"].toString().left(limits::longText)},
                             std::bind_front(answerDialog, session_));
}

Task<> Tab::readError(cdp::Session session, QJsonObject frame) {
    if (!frame.contains(u"unreachableUrl"))
        co_return;
    const QPointer self(this);
    const QString page = url();
    const QString frameId = frame.value(u"id").toString();
    const QJsonValue name =
        co_await evaluate(session, frameId, scriptCall(QStringList("load-error"), "batonLoadError"));
    if (!self || page != url() || (frameId == id_) != showsError_)
        co_return;
    state_.error = name.toString().left(limits::name);
    state_.errorSite = showsError_ ? QString() : siteOf(addressOf(frame));
    emit changed();
}

Task<> Tab::followFrames(cdp::Session session, bool wasThere) {
    const QPointer self(this);
    if (wasThere)
        listingOldFrames_ << session.id();
    const QJsonArray filter{json::object("type", "iframe")};
    // The answer follows the news of the frames that are there.
    co_await session
        .send("Target.setAutoAttach", json::object("autoAttach", true, "waitForDebuggerOnStart", false,
                                                   "flatten", true, "filter", filter))
        .settled();
    if (self)
        listingOldFrames_.remove(session.id());
}

void Tab::handleFrames(const cdp::Session& session, const cdp::Message& event) {
    const QJsonObject params = event.params();
    const QString id = params[u"sessionId"].toString();
    if (event.method() == u"Page.frameNavigated") {
        noteVisit(session, params[u"frame"]);
        detach(readError(session, params[u"frame"].toObject()));
        emit documentGone(params[u"frame"][u"id"].toString());
    } else if (event.method() == u"Page.frameDetached") {
        emit documentGone(params[u"frameId"].toString());
    } else if (event.method() == u"Target.detachedFromTarget") {
        frameSessions_.erase(id);
        noteFrameCrash(id, false);
    } else if (event.method() == u"Inspector.targetCrashed") {
        noteFrameCrash(session.id(), true);
    } else if (event.method() == u"Inspector.targetReloadedAfterCrash") {
        noteFrameCrash(session.id(), false);
    } else if (event.method() == u"Target.attachedToTarget") {
        frameSessions_.emplace(id, Frame{session, params[u"targetInfo"][u"targetId"].toString()});
        const cdp::Session frame = session_.child(id);
        frame.listen(this, [this, frame](const cdp::Message& inner) { handleFrames(frame, inner); });
        // This also tells of a crash that came before.
        frame.send("Inspector.enable");
        frame.send("Page.enable");
        const bool wasThere = listingOldFrames_.contains(session.id());
        detach(followFrames(frame, wasThere));
        detach(readFrames(frame, wasThere));
        emit frameAttached(frame);
    }
    emit heard(session, event);
}

void Tab::noteFrameCrash(const QString& sessionId, bool crashed) {
    if (crashed && frameSessions_.contains(sessionId))
        crashedFrames_.insert(sessionId);
    else if (!crashedFrames_.remove(sessionId))
        return;
    emit changed();
}

void Tab::navigated(const QString& url) {
    state_.url = url;
    observation_.clear();
    markUsed();
    emit moved();
    emit changed();
    detach(readHistory());
}

/// A new tab or frame does not wait for its session, so it may have navigated unheard. And TargetInfo, which
/// the address starts from, may name a page that is still being fetched and never comes.
Task<> Tab::readFrames(cdp::Session session, bool wasThere) {
    const QPointer self(this);
    const Deferred<> read = reading_[session.id()];
    const auto ending = qScopeGuard([&] {
        if (self)
            reading_.remove(session.id());
        read.resolve();
    });
    const QJsonObject answer = co_await session.send("Page.getFrameTree");
    if (!self)
        co_return;
    const QJsonObject frame = answer[u"frameTree"][u"frame"].toObject();
    const QString address = addressOf(frame);
    // A tab that has never loaded anything says ":".
    if (frame[u"id"] == id_) {
        state_.url = address.size() > 1 ? address : "about:blank";
        showsError_ = frame.contains(u"unreachableUrl");
        emit changed();
    }
    if (!wasThere || lastUsed_)
        for (const QJsonValue& each : framesOf(answer))
            if (const QString origin = webOriginOf(each[u"url"].toString()); !origin.isEmpty())
                emit visited(origin, session.id() != session_.id());
    detach(readError(session, frame));
}

void Tab::noteVisit(const cdp::Session& session, const QJsonValue& frame) {
    const QString origin = webOriginOf(frame[u"url"].toString());
    if (origin.isEmpty())
        return;
    const bool isRemote = session.id() != session_.id();
    emit visited(origin, isRemote);
    // The scripts run only in the tab's own session, not in a cross-site frame's.
    while (!isRemote && awaitingVisit_.contains(origin))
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
    prompts_.withdraw(dialog_);
    emit changed();
}

} // namespace baton::chromium
