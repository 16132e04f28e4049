#include "core/chromium/tab/ElementWatch.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/chromium/tab/TabConditions.h"
#include "core/json/Json.h"
#include "core/platform/Random.h"

namespace baton::chromium {
namespace {

/// The least time between two calls to a frame, which bounds the cost of a page that keeps changing.
constexpr Duration shortestRest = 150ms;
constexpr Duration longestRest = 30s;
/// The script answers after a minute at the latest, and the timers of a hidden page may be a minute late.
constexpr Duration longestPendingCall = 150s;

Duration longerRest(Duration rest) {
    return std::clamp(2 * rest, shortestRest, longestRest);
}

Task<> stopScripts(std::vector<cdp::Session> sessions, QString watchId) {
    const QString stop = scriptCall({}, "globalThis.batonChanges?.stop", json::object("id", watchId));
    co_await evaluateInEveryFrame(sessions, stop);
}

} // namespace

/// Keeps a call pending in one frame.
class ElementWatch::FrameWatch {
public:
    FrameWatch(ElementWatch& owner, Frame frame) : owner_(owner), frame_(std::move(frame)) {
        tasks_.start(follow());
    }

    const QJsonValue& look() const { return look_; }

private:
    Task<> follow();
    QString nextCall() const;

    ElementWatch& owner_;
    Frame frame_;
    QJsonValue look_{QJsonValue::Undefined};

    friend TaskScope;
    TaskScope tasks_;
};

QString ElementWatch::FrameWatch::nextCall() const {
    static const QString library = locatorScripts() + scriptSource({"changes"});
    const QJsonObject request{{"id", owner_.id_}, {"target", owner_.target_}, {"known", look_.toObject()}};
    return library + scriptCall({}, "batonChanges.next", request);
}

Task<> ElementWatch::FrameWatch::follow() {
    Duration restAfterFailure{};
    while (true) {
        const bool wasKnown = look_.isObject();
        try {
            look_ = co_await evaluate(frame_.session, frame_.id, nextCall(), longestPendingCall);
        } catch (const Error&) {
            look_ = QJsonValue::Undefined;
        }
        if (look_.isObject()) {
            restAfterFailure = {};
            emit owner_.reported();
            if (wasKnown)
                co_await sleepFor(shortestRest);
        } else {
            // The frame is between documents, has crashed or is gone. In the last case, listing the frames
            // removes this watch.
            restAfterFailure = longerRest(restAfterFailure);
            co_await sleepFor(restAfterFailure);
            owner_.refresh(frame_.session);
        }
    }
}

ElementWatch::ElementWatch(Tab& tab, const Locator& target)
    : tab_(&tab), id_(randomId("watch")), target_(target.toJson()) {
    connect(&tab, &Tab::heard, this, &ElementWatch::handle);
    connect(&tab, &Tab::frameAttached, this, &ElementWatch::refresh);
    connect(&tab, &QObject::destroyed, this, [this] { sessions_.clear(); });
    for (const cdp::Session& session : tab.sessions())
        refresh(session);
}

ElementWatch::~ElementWatch() {
    if (tab_)
        TaskScope::of(*tab_).start(stopScripts(tab_->sessions(), id_));
}

QList<QJsonValue> ElementWatch::looks() const {
    QList<QJsonValue> all;
    for (const auto& [sessionId, session] : sessions_)
        for (const auto& [frameId, frame] : session.frames)
            all << frame->look();
    return all;
}

void ElementWatch::handle(const cdp::Session& session, const cdp::Message& event) {
    const QString method = event.method();
    if (method == u"Target.detachedFromTarget") {
        sessions_.erase(event.params().value(u"sessionId").toString());
        emit reported();
    } else if (method == u"Page.frameNavigated") {
        // A document that goes into the back/forward cache may never answer its pending call.
        sessions_[session.id()].frames.erase(event.params().value(u"frame")[u"id"].toString());
        refresh(session);
    } else if (method == u"Page.frameAttached" || method == u"Page.frameDetached" ||
               method == u"Inspector.targetReloadedAfterCrash") {
        refresh(session);
    }
}

void ElementWatch::refresh(const cdp::Session& session) {
    SessionWatch& watch = sessions_[session.id()];
    watch.isStale = true;
    if (!std::exchange(watch.isListing, true))
        tasks_.start(listFrames(session));
}

Task<> ElementWatch::listFrames(cdp::Session session) {
    Duration restAfterFailure{};
    // The session may end during any wait.
    while (sessions_.contains(session.id())) {
        if (SessionWatch& watch = sessions_.at(session.id()); !std::exchange(watch.isStale, false)) {
            watch.isListing = false;
            co_return;
        }
        try {
            const QJsonObject tree = co_await session.send("Page.getFrameTree");
            setFrames(session, frameIdsOf(tree));
            continue;
        } catch (const Error&) {
            restAfterFailure = longerRest(restAfterFailure);
        }
        co_await sleepFor(restAfterFailure);
        if (sessions_.contains(session.id()))
            sessions_.at(session.id()).isStale = true;
    }
}

void ElementWatch::setFrames(const cdp::Session& session, const QStringList& frameIds) {
    if (!sessions_.contains(session.id()))
        return;
    auto& frames = sessions_.at(session.id()).frames;
    std::erase_if(frames, [&](const auto& frame) { return !frameIds.contains(frame.first); });
    for (const QString& id : frameIds)
        if (!frames.contains(id))
            frames.emplace(id, std::make_unique<FrameWatch>(*this, Frame{session, id}));
    emit reported();
}

} // namespace baton::chromium
