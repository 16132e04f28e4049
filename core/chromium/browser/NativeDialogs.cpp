#include "core/chromium/browser/NativeDialogs.h"

#include "core/chromium/browser/Browser.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

#include <QScopeGuard>

#include <algorithm>

namespace baton::chromium {
namespace {

constexpr Duration countingTime = 2s;

Task<QList<QJsonValue>> countReleases(const std::vector<cdp::Session>& sessions) {
    return evaluateInEveryFrame(sessions, scriptSource(QStringList("key-count")), countingTime);
}

} // namespace

Task<bool> ignoresInput(QPointer<Tab> tab) {
    const std::vector<cdp::Session> sessions = tab->sessions();
    const QList<QJsonValue> before = co_await countReleases(sessions);
    if (before.isEmpty() || !std::ranges::all_of(before, &QJsonValue::isDouble))
        co_return false;
    try {
        co_await sessions.front().call("Input.dispatchKeyEvent", json::object("type", "keyUp"));
    } catch (const Error&) {
        co_return false;
    }
    const QList<QJsonValue> after = co_await countReleases(sessions);
    co_return tab&& after == before && tab->sessions().size() == sessions.size();
}

/// A key that a page leaves unhandled goes on to its window, even from a tab in the background.
Task<bool> cancelNativeDialog(Browser* browser, QString tabId) {
    const cdp::Session root = browser->root();
    const QJsonObject context = co_await browser->contextParams(browser->targets().contextOf(tabId));
    // Only the dialog of the tab in front hears the key.
    co_await root.call("Target.activateTarget", json::object("targetId", tabId));
    const QString helperId = co_await browser->ownTabs().open(context);
    const QJsonObject target = json::object("targetId", helperId);
    const auto closing = qScopeGuard([&] { root.send("Target.closeTarget", target); });
    const QJsonObject window =
        co_await root.call("Browser.getWindowForTarget", json::object("targetId", tabId));
    const QJsonObject helperWindow = co_await root.call("Browser.getWindowForTarget", target);
    if (window[u"windowId"] != helperWindow[u"windowId"])
        co_return false;

    const QJsonObject attached =
        co_await root.call("Target.attachToTarget", json::object("targetId", helperId, "flatten", true));
    const cdp::Session helper = root.child(attached[u"sessionId"].toString());
    // A tab passes keys on only while it counts as visible, and takes none until it has drawn itself.
    co_await helper.call("Emulation.setFocusEmulationEnabled", json::object("enabled", true));
    const QJsonObject drawing =
        json::object("awaitPromise", true, "expression",
                     "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    co_await helper.call("Runtime.evaluate", drawing);
    // Without a native code, the window would not get the key.
    co_await helper.call("Input.dispatchKeyEvent",
                         json::object("type", "rawKeyDown", "key", "Escape", "code", "Escape",
                                      "windowsVirtualKeyCode", 27, "nativeVirtualKeyCode", 9));
    co_await helper.call("Runtime.evaluate", drawing);
    co_return true;
}

} // namespace baton::chromium
