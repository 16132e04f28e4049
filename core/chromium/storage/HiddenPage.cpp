#include "core/chromium/storage/HiddenPage.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace baton::chromium {
namespace {

constexpr Duration storageTimeout = 60s;
constexpr Duration frameLoadTimeout = 5s;

/// The origins of the frames that lead to a storage, the tab's first.
QStringList framesFor(const StoragePlace& place) {
    if (place.topOrigin.isEmpty())
        return {place.origin};
    if (!isSameSite(place.origin, place.topOrigin))
        return {place.topOrigin, place.origin};
    // A frame of the tab's own site has partitioned storage only if another site's frame lies between them.
    // Chromium treats a name under .localhost as secure.
    return {place.topOrigin, place.origin.section(':', 0, 0) + "://between.localhost", place.origin};
}

/// The argument is passed as a string for JSON.parse, because an object literal would treat "__proto__"
/// specially.
QByteArray callParams(const QString& function, QByteArray argument, const QJsonValue& world) {
    const QString source = "(text) => {" + scriptSource({"items", "values", "files", "storage"}) +
                           "return batonStorage." + function + "(JSON.parse(text)) }";
    const QByteArray start =
        json::compact(json::object("functionDeclaration", ownScript(source) + '\n', "executionContextId",
                                   world, "returnByValue", true, "awaitPromise", true));
    argument = std::move(argument).trimmed().replace('\\', "\\\\").replace('"', "\\\"");
    return start.chopped(1) + R"(,"arguments":[{"value":")" + argument + "\"}]}";
}

void closeTarget(const cdp::Session& root, const QString& targetId) {
    root.send("Target.closeTarget", {{"targetId", targetId}});
}

Task<> closeOnceCreated(cdp::Session root, Task<QString> creating) {
    const QString targetId = co_await creating;
    closeTarget(root, targetId);
}

} // namespace

HiddenPage::~HiddenPage() {
    const cdp::Session root = context_.browser->root();
    if (creating_)
        TaskScope::of(*context_.browser)
            .start(ignoringFailure(closeOnceCreated(root, std::move(*creating_))));
    else if (!targetId_.isEmpty())
        closeTarget(root, targetId_);
}

Task<QByteArray> HiddenPage::callAt(StoragePlace place, QString function, QByteArray argument) {
    if (!session_)
        co_await open();
    const Frame frame = co_await visit(framesFor(place));
    // The browser may redirect without making a request, as it does for HSTS.
    const QJsonValue reached = co_await evaluate(frame.session, frame.id, "origin");
    if (reached != place.origin)
        throw Error(ErrorCode::Conflict, "The browser does not open this origin.");
    const QJsonValue world = co_await worldOf(frame.session, frame.id);
    const auto writing =
        context_.workers->run(std::bind_front(callParams, function, std::move(argument), world));
    const QByteArray params = co_await writing;
    co_return co_await frame.session.callUnparsed("Runtime.callFunctionOn", params, storageTimeout);
}

QByteArray HiddenPage::textOf(const QByteArray& answer) {
    return valueOf(QJsonDocument::fromJson(answer).object()).toString().toUtf8();
}

Task<> HiddenPage::create() {
    creating_ = context_.browser->targets().createHidden(context_.params);
    const auto created = qScopeGuard([this] { creating_.reset(); });
    const Task<QString>& creating = *creating_;
    targetId_ = co_await creating;
}

Task<> HiddenPage::open() {
    const cdp::Session root = context_.browser->root();
    co_await create();
    const QJsonObject attached =
        co_await root.call("Target.attachToTarget", json::object("targetId", targetId_, "flatten", true));
    const cdp::Session session = root.child(attached[u"sessionId"].toString());
    co_await interceptRequests(session);
    session_ = session;
}

Task<Frame> HiddenPage::visit(QStringList origins) {
    origins_ = origins;
    const Deferred<Frame> arrival = arrival_ = {};
    co_await session_->call("Page.navigate", json::object("url", origins.first() + '/'));
    if (origins.size() == 1)
        arrival.resolve({*session_, targetId_});
    const Error refused(ErrorCode::Conflict, "The browser does not open this origin.");
    co_return co_await arrival.rejectAfter(frameLoadTimeout, refused);
}

Task<> HiddenPage::interceptRequests(cdp::Session session) {
    session.listen(this, std::bind_front(&HiddenPage::handle, this, session));
    session.send("Page.enable");
    session.send("Network.enable");
    session.send("Network.setBypassServiceWorker", json::object("bypass", true));
    session.send("Target.setAutoAttach",
                 json::object("autoAttach", true, "waitForDebuggerOnStart", true, "flatten", true));
    co_await session.call("Fetch.enable");
}

void HiddenPage::handle(const cdp::Session& session, const cdp::Message& event) {
    const QJsonObject params = event.params();
    if (event.method() == u"Target.attachedToTarget") {
        const cdp::Session frame = session.child(params[u"sessionId"].toString());
        tasks_.start(ignoringFailure(interceptRequests(frame)));
        frame.send("Runtime.runIfWaitingForDebugger");
    } else if (event.method() == u"Page.frameNavigated") {
        const QJsonValue frame = params[u"frame"];
        if (origins_.size() > 1 &&
            frame[u"url"] == origins_.last() + "/?" + QString::number(origins_.size() - 1))
            arrival_.resolve({session, frame[u"id"].toString()});
    } else if (event.method() == u"Fetch.requestPaused") {
        // The URL's query is the number of frames above this one.
        const int next = QUrl(params[u"request"][u"url"].toString()).query().toInt() + 1;
        const QString body = next < origins_.size()
                                 ? QString("<iframe src=\"%1/?%2\"></iframe>")
                                       .arg(origins_[next].toHtmlEscaped(), QString::number(next))
                                 : QString();
        const QJsonArray headers{json::object("name", "Content-Type", "value", "text/html"),
                                 json::object("name", "Cache-Control", "value", "no-store")};
        session.send("Fetch.fulfillRequest",
                     json::object("requestId", params[u"requestId"], "responseCode", 200, "responseHeaders",
                                  headers, "body", QString(body.toUtf8().toBase64())));
    }
}

} // namespace baton::chromium
