#include "core/chromium/assist/PageScript.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/platform/Random.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace baton::assist {
namespace {

using chromium::Frame;

// A page answers nothing while it shows a dialog.
constexpr Duration dialogTimeout = 10min;

Task<> withoutResult(Task<QJsonValue> call) {
    co_await call;
}

} // namespace

PageScript::PageScript(chromium::Tab& tab, const QStringList& libraries, const QStringList& parts,
                       const QJsonObject& argument)
    : tab_(&tab), name_(randomId("baton")),
      source_(chromium::scriptSource(QStringList("channel") + libraries + parts)),
      openArgument_(
          json::object("name", name_, "parts", QJsonArray::fromStringList(parts), "argument", argument)) {
    for (const cdp::Session& session : tab.sessions())
        tasks_.start(ignoringFailure(install(session)));
    connect(&tab, &chromium::Tab::frameAttached, this,
            [this](const cdp::Session& session) { tasks_.start(ignoringFailure(install(session))); });
    connect(&tab, &chromium::Tab::heard, this, &PageScript::handle);
}

PageScript::~PageScript() {
    if (!tab_)
        return;
    // The removal takes several round trips, so the tab finishes it.
    for (const Installed& each : installed_)
        TaskScope::of(*tab_).start(ignoringFailure(remove(each, name_)));
}

Task<> PageScript::ready() const {
    for (const Installed& each : std::vector(installed_))
        co_await each.running;
}

Task<QJsonValue> PageScript::call(const Frame& frame, const QString& method, const QJsonObject& argument,
                                  int backendNodeId) const {
    return chromium::callWithNode(
        frame.session, frame.id, "(...given) => globalThis.batonChannel?.call(...given)",
        json::object("name", name_, "method", method, "argument", argument), backendNodeId);
}

Task<> PageScript::send(const Frame& frame, const QString& method, const QJsonObject& argument) const {
    return withoutResult(call(frame, method, argument));
}

Task<QJsonValue> PageScript::callAndWait(const Frame& frame, const QString& method,
                                         const QJsonObject& argument) const {
    return chromium::evaluate(frame.session, frame.id, callExpression(method, argument));
}

Task<QList<QJsonValue>> PageScript::callEverywhere(const QString& method, const QJsonObject& argument,
                                                   Duration timeout) const {
    return chromium::evaluateInEveryFrame(tab_ ? tab_->sessions() : std::vector<cdp::Session>(),
                                          callExpression(method, argument), timeout);
}

std::vector<PageScript::Call> PageScript::callAtOnce(const QString& method,
                                                     const QJsonObject& argument) const {
    const QString expression = chromium::ownScript(callExpression(method, argument));
    std::vector<Call> calls;
    for (const cdp::Session& session : tab_ ? tab_->sessions() : std::vector<cdp::Session>())
        for (const auto& [place, world] : worlds_)
            if (place.first == session.id())
                calls.push_back({session, session.send("Runtime.evaluate",
                                                       {{"expression", expression}, {"contextId", world}})});
    return calls;
}

Task<QJsonValue> PageScript::describe(const Frame& frame, const QString& method,
                                      const QJsonObject& argument) const {
    return chromium::describeElement(frame.session, frame.id, callExpression(method, argument));
}

Task<> PageScript::install(cdp::Session session) {
    // The parts start before a new document's own scripts, so that their listeners get each event first.
    const auto script = json::object("source", chromium::ownScript(openExpression({}, false)), "worldName",
                                     chromium::worldName);
    installed_.push_back({session, session.send("Page.addScriptToEvaluateOnNewDocument", script)});
    const auto done = qScopeGuard([running = installed_.back().running] { running.resolve(); });
    const QJsonObject tree = co_await session.send("Page.getFrameTree");
    std::vector<Task<>> openings;
    for (const QString& id : chromium::frameIdsOf(tree))
        openings.push_back(open({session, id}, false));
    co_await allSettled(std::move(openings));
}

Task<> PageScript::open(Frame frame, bool anew) {
    // Without Runtime.enable, a binding reaches only the worlds that already exist. The browser runs commands
    // in order, so the ones below cannot overtake those that the destructor sends.
    const QJsonValue world = co_await chromium::worldOf(frame.session, frame.id, dialogTimeout);
    worlds_[{frame.session.id(), frame.id}] = world;
    frame.session.send("Runtime.addBinding",
                       json::object("name", name_, "executionContextName", chromium::worldName));
    co_await frame.session.send(
        "Runtime.evaluate",
        json::object("expression", chromium::ownScript(openExpression(frame.id, anew)), "contextId", world));
}

void PageScript::handle(const cdp::Session& session, const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    if (method == u"Runtime.bindingCalled" && params[u"name"] == name_) {
        const QJsonDocument message = QJsonDocument::fromJson(params[u"payload"].toString().toUtf8());
        emit received({session, message[u"frame"].toString()}, message[u"topic"].toString(),
                      message[u"body"].toObject());
    } else if (method == u"Page.frameNavigated" || method == u"Page.documentOpened") {
        // document.open() drops every listener.
        tasks_.start(ignoringFailure(
            open({session, params[u"frame"][u"id"].toString()}, method == u"Page.documentOpened")));
    } else if (method == u"Page.frameAttached") {
        tasks_.start(ignoringFailure(open({session, params[u"frameId"].toString()}, false)));
    } else if (method == u"Page.frameDetached") {
        worlds_.erase({session.id(), params[u"frameId"].toString()});
    }
}

QString PageScript::callExpression(const QString& method, const QJsonObject& argument) const {
    return chromium::scriptCall({}, "globalThis.batonChannel?.call",
                                json::object("name", name_, "method", method, "argument", argument));
}

QString PageScript::openExpression(const QString& frameId, bool anew) const {
    QJsonObject argument = openArgument_;
    argument.insert("frame", frameId);
    argument.insert("anew", anew);
    return source_ + chromium::scriptCall({}, "batonChannel.open", argument);
}

Task<> PageScript::remove(Installed installed, QString name) {
    const QJsonObject script = co_await installed.script;
    installed.session.send("Page.removeScriptToEvaluateOnNewDocument", script);
    installed.session.send("Runtime.removeBinding", json::object("name", name));
    co_await installed.session.send("Page.getFrameTree"); // Waits out a dialog.
    const QString closing =
        chromium::scriptCall({}, "globalThis.batonChannel?.close", json::object("name", name));
    co_await chromium::evaluateInEveryFrame(std::vector(1, installed.session), closing);
}

} // namespace baton::assist
