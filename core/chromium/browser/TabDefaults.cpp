#include "core/chromium/browser/TabDefaults.h"

#include "core/chromium/browser/ProxySignIn.h"
#include "core/chromium/display/Display.h"
#include "core/json/Json.h"

#include <QDeadlineTimer>
#include <QJsonArray>

namespace baton::chromium {
namespace {

constexpr Duration narrowingTime = 2s;

} // namespace

Task<> resizeContents(cdp::Session root, QString tabId, QSize size) {
    const QJsonObject window =
        co_await root.call("Browser.getWindowForTarget", json::object("targetId", tabId));
    co_await root.call("Browser.setContentsSize", json::object("windowId", window[u"windowId"], "width",
                                                               size.width(), "height", size.height()));
    // A private display makes a window narrower than Chromium would, a moment later.
    const QDeadlineTimer deadline(narrowingTime);
    while (size.width() < Display::narrowestWindow && !deadline.hasExpired()) {
        const QJsonObject now =
            co_await root.call("Browser.getWindowForTarget", json::object("targetId", tabId));
        if (now[u"bounds"][u"width"].toInt() < Display::narrowestWindow)
            break;
        co_await sleepFor(10ms);
    }
}

bool TabDefaults::areNeededFor(const page::LaunchOptions& options) {
    return !options.locale.isEmpty() || options.fitsEveryWindow || !options.proxy.user.isEmpty();
}

TabDefaults::TabDefaults(cdp::Session root, TargetRegistry& targets, page::LaunchOptions options)
    : root_(std::move(root)), targets_(targets), options_(std::move(options)) {}

Task<> TabDefaults::start() {
    co_await targets_.survey();
    co_await signInAtProxy(targets_.defaultContext());
    const QJsonObject own = co_await root_.call(
        "Target.attachToTarget", json::object("targetId", targets_.ownBrowser(), "flatten", true));
    const cdp::Session anchor = root_.child(own[u"sessionId"].toString());
    follow(anchor, "page");
    co_await anchor.call("Browser.getVersion");
    // The first tab does not wait, and a navigation would lose a locale that its page had yet to confirm.
    for (const QString& id : sessions_.values())
        co_await root_.child(id).call("Page.getFrameTree");
}

void TabDefaults::yieldLocale(const QString& targetId) {
    if (sessions_.contains(targetId))
        root_.child(sessions_.take(targetId)).send("Emulation.setLocaleOverride");
}

void TabDefaults::follow(const cdp::Session& session, const char* type) {
    session.listen(this, [this](const cdp::Message& event) {
        const QJsonObject params = event.params();
        if (event.method() == u"Target.attachedToTarget")
            tasks_.start(
                prepare(root_.child(params[u"sessionId"].toString()), params[u"targetInfo"].toObject()));
        else if (event.method() == u"Target.detachedFromTarget")
            sessions_.remove(params[u"targetId"].toString());
    });
    session.send("Target.setAutoAttach", {{"autoAttach", true},
                                          {"waitForDebuggerOnStart", true},
                                          {"flatten", true},
                                          {"filter", QJsonArray{json::object("type", type)}}});
}

Task<> TabDefaults::prepare(cdp::Session session, QJsonObject info) {
    const QString id = info.value(u"targetId").toString();
    if (!options_.locale.isEmpty()) {
        sessions_.insert(id, session.id());
        session.send("Emulation.setLocaleOverride", {{"locale", options_.locale}});
        follow(session, "iframe");
    }
    std::vector<Task<>> steps;
    // A popup has the size that its opener asked for.
    if (info.value(u"type") == "page" && !info.contains(u"openerId")) {
        if (options_.fitsEveryWindow)
            steps.push_back(resizeContents(root_, id, options_.viewport));
        steps.push_back(signInAtProxy(info.value(u"browserContextId").toString()));
    }
    co_await allSettled(std::move(steps));
    session.send("Runtime.runIfWaitingForDebugger");
}

Task<> TabDefaults::signInAtProxy(QString contextId) {
    if (options_.proxy.user.isEmpty())
        co_return;
    const bool isFirst = !proxySignIns_.contains(contextId);
    const Deferred<> outcome = proxySignIns_[contextId];
    try {
        const QJsonObject context = contextId == targets_.defaultContext()
                                        ? QJsonObject()
                                        : json::object("browserContextId", contextId);
        if (isFirst) {
            co_await giveProxyPassword(root_, &targets_, context, options_.proxy);
            outcome.resolve();
        }
    } catch (const Error& error) {
        // The next tab tries again.
        proxySignIns_.remove(contextId);
        outcome.reject(error);
    }
    co_await outcome;
}

} // namespace baton::chromium
