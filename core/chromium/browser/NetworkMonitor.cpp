#include "core/chromium/browser/NetworkMonitor.h"

#include "core/json/Json.h"

#include <QJsonArray>
#include <QScopeGuard>

namespace baton::chromium {
namespace {

QJsonObject autoAttach(bool on, bool waits, std::initializer_list<const char*> types) {
    QJsonObject params{{"autoAttach", on}, {"waitForDebuggerOnStart", waits}, {"flatten", true}};
    QJsonArray filter;
    for (const char* type : types)
        filter.append(json::object("type", type));
    if (on)
        params.insert("filter", filter);
    return params;
}

} // namespace

Lease NetworkMonitor::follow(const QString& contextId, bool exact) {
    Followers& followers = followers_[contextId];
    ++followers.all;
    followers.exact += exact ? 1 : 0;
    adjust(contextId);
    return makeLease(this, [this, contextId, exact] {
        followers_[contextId].exact -= exact ? 1 : 0;
        if (--followers_[contextId].all == 0)
            followers_.remove(contextId);
        adjust(contextId);
    });
}

Task<> NetworkMonitor::ready() {
    if (const auto attaching = attaching_)
        co_await *attaching;
    // The browser works in order, so this answer follows the commands to each tab.
    co_await root_.call("Browser.getVersion");
}

void NetworkMonitor::restart() {
    links_.clear();
    browserSessionId_.clear();
    adjust(QString());
}

Task<> NetworkMonitor::attach() {
    const Deferred<> attaching = attaching_.emplace();
    const auto done = qScopeGuard([&] {
        attaching_.reset();
        attaching.resolve();
    });
    co_await targets_.survey();
    if (targets_.ownBrowser().isEmpty())
        co_return;
    // Target.attachToBrowserTarget would make a new target, which the browser's other clients would see.
    const QJsonObject own = co_await root_.call(
        "Target.attachToTarget", json::object("targetId", targets_.ownBrowser(), "flatten", true));
    if (own[u"sessionId"].toString().isEmpty())
        co_return;
    browserSessionId_ = own[u"sessionId"].toString();
    root_.connection()->tap(browserSessionId_,
                            std::bind_front(&NetworkMonitor::handle, this, browserSessionId_));
    if (followers_.isEmpty())
        co_return detachAll();
    attachToNewTabs();
    co_await root_.child(browserSessionId_).call("Browser.getVersion");
}

void NetworkMonitor::detachAll() {
    root_.send("Target.detachFromTarget", {{"sessionId", browserSessionId_}});
    forget(std::exchange(browserSessionId_, {}));
}

void NetworkMonitor::adjust(const QString& contextId) {
    if (browserSessionId_.isEmpty()) {
        if (!attaching_ && !followers_.isEmpty())
            tasks_.start(ignoringFailure(attach()));
    } else if (followers_.isEmpty()) {
        detachAll();
    } else {
        attachToNewTabs();
        for (const QString& id : links_.keys())
            if (links_[id].source.contextId == contextId)
                adjustLink(id);
    }
}

void NetworkMonitor::adjustLink(const QString& sessionId) {
    Link& link = links_[sessionId];
    const cdp::Session session = root_.child(sessionId);
    const Followers followers = followers_.value(link.source.contextId);
    const bool wasOn = std::exchange(link.isOn, followers.all > 0);
    if (link.isOn && !wasOn) {
        // The browser keeps no bodies for Baton, and sends only those of a form's size.
        session.send("Network.enable",
                     {{"maxTotalBufferSize", 1}, {"maxResourceBufferSize", 1}, {"maxPostDataSize", 16384}});
        session.send("DOMStorage.enable");
    } else if (wasOn && !link.isOn) {
        session.send("Network.disable");
        session.send("DOMStorage.disable");
    }
    if (link.isOn || wasOn)
        session.send("Target.setAutoAttach",
                     autoAttach(link.isOn, followers.exact > 0, {"iframe", "worker"}));
    if (link.isOn && !wasOn)
        emit joined(TrafficSource(link.source));
}

void NetworkMonitor::attachToNewTabs() const {
    const bool waits = std::ranges::any_of(followers_, [](const Followers& each) { return each.exact > 0; });
    root_.child(browserSessionId_).send("Target.setAutoAttach", autoAttach(true, waits, {"page"}));
}

void NetworkMonitor::handle(const QString& sessionId, const cdp::Envelope& event) {
    const TrafficSource above = links_.value(sessionId).source;
    if (event.method == "Target.attachedToTarget") {
        const QJsonObject params = event.readParams();
        const QJsonValue info = params[u"targetInfo"];
        const QString id = params[u"sessionId"].toString();
        const TrafficSource tab{info[u"browserContextId"].toString(), info[u"targetId"].toString(),
                                info[u"openerId"].toString()};
        links_.insert(id, {sessionId, sessionId == browserSessionId_ ? tab : above});
        root_.connection()->tap(id, std::bind_front(&NetworkMonitor::handle, this, id));
        adjustLink(id);
        if (params[u"waitingForDebugger"].toBool())
            root_.child(id).send("Runtime.runIfWaitingForDebugger");
    } else if (event.method == "Target.detachedFromTarget") {
        forget(event.readParams().value(u"sessionId").toString());
    } else if (sessionId != browserSessionId_) {
        emit heard(above, event);
    }
}

void NetworkMonitor::forget(const QString& sessionId) {
    links_.remove(sessionId);
    if (cdp::Connection* connection = root_.connection())
        connection->untap(sessionId);
    for (const QString& id : links_.keys())
        if (links_.contains(id) && links_[id].parentId == sessionId)
            forget(id);
}

} // namespace baton::chromium
