#include "core/browser/HiddenPage.h"

#include "core/base/Json.h"
#include "core/browser/IsolatedWorld.h"

#include <QJsonArray>

namespace baton::browser {
namespace {

constexpr Duration storageTime = 60s;

} // namespace

HiddenPage::~HiddenPage() {
    if (!targetId_.isEmpty())
        browser_->root().send("Target.closeTarget", {{"targetId", targetId_}});
}

Task<QJsonValue> HiddenPage::evaluateAt(QString origin, QString expression) {
    if (!session_)
        co_await open();
    co_await session_->call("Page.navigate", json::object("url", origin + '/'));
    // HSTS, for one, sends a visit elsewhere without any request.
    const QJsonValue reached = co_await evaluate(*session_, targetId_, "origin");
    if (reached != origin)
        throw Error(ErrorCode::Conflict, "The browser does not open this origin.");
    co_return co_await evaluate(*session_, targetId_, expression, storageTime);
}

Task<> HiddenPage::open() {
    const cdp::Session root = browser_->root();
    targetId_ = co_await browser_->targets().createHidden(context_);
    const QJsonObject attached =
        co_await root.call("Target.attachToTarget", json::object("targetId", targetId_, "flatten", true));
    const cdp::Session session = root.child(attached[u"sessionId"].toString());
    session.listen(this, [session](const cdp::Message& event) {
        if (event.method() != u"Fetch.requestPaused")
            return;
        const QJsonArray headers{json::object("name", "Content-Type", "value", "text/html"),
                                 json::object("name", "Cache-Control", "value", "no-store")};
        session.send("Fetch.fulfillRequest",
                     json::object("requestId", event.params().value(u"requestId"), "responseCode", 200,
                                  "responseHeaders", headers, "body", ""));
    });
    co_await session.call("Network.enable");
    co_await session.call("Network.setBypassServiceWorker", json::object("bypass", true));
    co_await session.call("Fetch.enable");
    session_ = session;
}

} // namespace baton::browser
