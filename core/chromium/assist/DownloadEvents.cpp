#include "core/chromium/assist/DownloadEvents.h"

#include "core/chromium/browser/Browser.h"
#include "core/json/Json.h"

namespace baton::assist {

DownloadEvents& DownloadEvents::of(chromium::Browser& browser) {
    auto* found = browser.findChild<DownloadEvents*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new DownloadEvents(browser);
}

DownloadEvents::DownloadEvents(chromium::Browser& browser) : QObject(&browser), browser_(browser) {
    connect(&browser, &chromium::Browser::interrupted, this, [this] {
        isStarted_ = false;
        connected_ = {};
    });
}

Task<> DownloadEvents::start() {
    const Deferred<> connected = connected_;
    if (!std::exchange(isStarted_, true)) {
        try {
            co_await connectSession();
            connected.resolve();
        } catch (const Error& error) {
            connected.reject(error);
        }
    }
    co_await connected;
}

Lease DownloadEvents::allowIn(const QString& contextId) {
    if (!browser_.isStarted())
        return {};
    tasks_.start(ignoringFailure(setBehaviour(contextId, "allowAndName")));
    return makeLease(this, [this, contextId] {
        tasks_.start(ignoringFailure(setBehaviour(contextId, browser_.hasWindow() ? "default" : "deny")));
    });
}

Task<> DownloadEvents::connectSession() {
    co_await browser_.targets().survey();
    const QJsonObject attached = co_await browser_.root().call(
        "Target.attachToTarget", json::object("targetId", browser_.targets().ownBrowser(), "flatten", true));
    if (attached[u"sessionId"].toString().isEmpty())
        throw cdp::connectionLost();
    const cdp::Session session = session_ = browser_.root().child(attached[u"sessionId"].toString());
    session.listen(this, [this](const cdp::Message& event) { emit heard(event); });
    // The events of all contexts come with a rule for any one, so one is made for the purpose.
    const QJsonObject spare =
        co_await session.call("Target.createBrowserContext", json::object("disposeOnDetach", true));
    const QJsonValue spareId = spare[u"browserContextId"];
    if (!spareId.isString())
        throw cdp::connectionLost();
    const cdp::Answer enabled =
        session.call("Browser.setDownloadBehavior",
                     json::object("behavior", "deny", "browserContextId", spareId, "eventsEnabled", true));
    session.send("Target.disposeBrowserContext", json::object("browserContextId", spareId));
    co_await enabled;
}

Task<> DownloadEvents::setBehaviour(QString contextId, QString behaviour) {
    co_await start();
    const chromium::TargetRegistry& targets = browser_.targets();
    if (contextId != targets.defaultContext() && !targets.hasDownloadRule(contextId))
        session_.send("Browser.setDownloadBehavior",
                      json::object("behavior", behaviour, "browserContextId", contextId, "downloadPath",
                                   browser_.folder(), "eventsEnabled", true));
}

} // namespace baton::assist
