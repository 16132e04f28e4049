#include "core/chromium/assist/Workbench.h"

#include "core/chromium/browser/Browser.h"
#include "core/chromium/tab/Base64.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::assist {
namespace {

/// It belongs to the browser, so that a page that comes after the workbench has gone is still closed.
Task<> keepHiddenPage(chromium::Browser* browser, QString contextId, Deferred<QString> opened,
                      Deferred<> closing) {
    const cdp::Session root = browser->root();
    QString targetId;
    try {
        const QJsonObject context = co_await browser->contextParams(contextId);
        targetId = co_await browser->targets().createHidden(context);
        const QJsonObject attached =
            co_await root.call("Target.attachToTarget", json::object("targetId", targetId, "flatten", true));
        const cdp::Session page = root.child(attached[u"sessionId"].toString());
        // Without the focus, the page takes no paste.
        page.send("Emulation.setFocusEmulationEnabled", json::object("enabled", true));
        const QString source = chromium::ownScript(chromium::scriptSource(QStringList("workbench")));
        co_await page.call("Runtime.evaluate", json::object("expression", source));
        opened.resolve(page.id());
        co_await closing;
    } catch (const Error& error) {
        opened.reject(error);
    }
    if (!targetId.isEmpty())
        root.send("Target.closeTarget", json::object("targetId", targetId));
}

cdp::Answer callWorkbench(const cdp::Session& page, const QString& function,
                          const QJsonObject& argument = {}) {
    const QString expression = chromium::scriptCall({}, "batonWorkbench." + function, argument);
    return page.call("Runtime.evaluate",
                     json::object("expression", chromium::ownScript(expression), "awaitPromise", true));
}

} // namespace

Workbench::Workbench(chromium::Browser& browser, QString contextId)
    : browser_(browser), contextId_(std::move(contextId)) {}

Task<bool> Workbench::isClipboardEmpty() {
    try {
        const cdp::Session page = co_await open();
        const cdp::Answer pasted = sendPasteCommand(page);
        co_await pasted.rejectAfter(cdp::Session::patience, cdp::pageClosed());
        const QJsonObject answer = co_await callWorkbench(page, "wasPasteEmpty");
        co_return chromium::valueOf(answer).toBool();
    } catch (const Error&) {
        co_return false;
    }
}

Task<QByteArray> Workbench::toPng(QByteArray image, QString mime) {
    const cdp::Session page = co_await open();
    const QString url = "data:" + mime + ";base64," + QString::fromLatin1(image.toBase64());
    const QJsonObject answer = co_await callWorkbench(page, "toPng", json::object("url", url));
    const QByteArray png = chromium::decodeBase64(answer[u"result"][u"value"].toString().toLatin1());
    if (png.isEmpty())
        throw Error(ErrorCode::Conflict, "The browser cannot draw this image.");
    co_return QByteArray(png);
}

Task<ByteStream::Ptr> Workbench::openFile(QString path, qint64 size, TimePoint since) {
    const cdp::Session page = co_await open();
    const QJsonObject made = co_await callWorkbench(page, "makeField");
    const QString field = made[u"result"][u"objectId"].toString();
    const QJsonArray paths{path};
    co_await page.call("DOM.setFileInputFiles", json::object("objectId", field, "files", paths));
    // The browser's clock may differ from the broker's.
    const qint64 age = (systemNow() - since).count();
    const QJsonArray arguments{json::object("value", json::object("size", size, "age", age)),
                               json::object("objectId", field)};
    const QString function = chromium::ownScript("(...given) => batonWorkbench.takeFile(...given)") + '\n';
    const QJsonObject taken =
        co_await page.call("Runtime.callFunctionOn", json::object("functionDeclaration", function, "objectId",
                                                                  field, "arguments", arguments));
    if (taken[u"result"][u"className"] != "Blob")
        co_return nullptr;
    co_return co_await ByteStream::ofBlob(page, taken[u"result"][u"objectId"].toString());
}

void Workbench::close() {
    opened_.reset();
    std::exchange(closing_, {}).resolve();
}

Task<cdp::Session> Workbench::open() {
    if (!opened_)
        TaskScope::of(browser_).start(keepHiddenPage(&browser_, contextId_, opened_.emplace(), closing_));
    const QString sessionId = co_await *opened_;
    co_return browser_.root().child(sessionId);
}

cdp::Answer sendPasteCommand(const cdp::Session& page) {
    return page.send("Input.dispatchKeyEvent",
                     json::object("type", "rawKeyDown", "key", "Paste", "commands", QJsonArray{"paste"}));
}

} // namespace baton::assist
