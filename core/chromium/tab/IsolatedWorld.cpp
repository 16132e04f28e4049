#include "core/chromium/tab/IsolatedWorld.h"

#include "core/json/Json.h"
#include "core/platform/Files.h"

#include <QJsonArray>

namespace baton::chromium {
namespace {

using Values = QList<QJsonValue>;

void collectFrames(const QJsonValue& tree, Values& frames) {
    frames << tree[u"frame"];
    for (const auto& child : tree[u"childFrames"].toArray())
        collectFrames(child, frames);
}

template <class T>
Task<Values> gather(std::vector<Task<T>> tasks) {
    Values values;
    for (Task<T>& task : tasks) {
        try {
            const T value = co_await task;
            values << value;
        } catch (const Error&) {
            values << QJsonValue(QJsonValue::Undefined);
        }
    }
    co_return values;
}

Task<Values> evaluateInSession(cdp::Session session, QString expression, Duration timeout) {
    const QJsonObject answer = co_await session.call("Page.getFrameTree", QJsonObject(), timeout);
    std::vector<Task<QJsonValue>> runs;
    for (const QString& frame : frameIdsOf(answer))
        runs.push_back(evaluate(session, frame, expression, timeout));
    co_return co_await gather(std::move(runs));
}

} // namespace

QString ownScript(const QString& source) {
    return source + "\n//# sourceURL=" + scriptUrl;
}

QString scriptSource(const QStringList& scripts) {
    QString source;
    for (const QString& script : scripts)
        source += readFile(":/scripts/" + script + ".js");
    return source;
}

QString scriptCall(const QStringList& scripts, const QString& function, const QJsonObject& argument) {
    // The argument goes to JSON.parse as a string, since an object literal would give "__proto__" a meaning.
    const QByteArray holder = json::compact({{"text", QString(json::compact(argument))}});
    return scriptSource(scripts) + function + "(JSON.parse((" + holder + ").text))";
}

Task<QJsonValue> worldOf(cdp::Session session, QString frameId, Duration timeout) {
    // Asking for a world by name gives the one that exists, so Runtime.enable, which pages can detect,
    // is not needed.
    const QJsonObject world = co_await session.call(
        "Page.createIsolatedWorld", json::object("frameId", frameId, "worldName", worldName), timeout);
    co_return world[u"executionContextId"];
}

Values framesOf(const QJsonObject& answer) {
    Values frames;
    collectFrames(answer[u"frameTree"], frames);
    return frames;
}

QStringList frameIdsOf(const QJsonObject& answer) {
    QStringList ids;
    for (const QJsonValue& frame : framesOf(answer))
        ids << frame[u"id"].toString();
    return ids;
}

Task<QJsonValue> evaluate(cdp::Session session, QString frameId, QString expression, Duration timeout) {
    const QJsonValue world = co_await worldOf(session, frameId, timeout);
    const QJsonObject answer =
        co_await session.call("Runtime.evaluate",
                              json::object("expression", ownScript(expression), "contextId", world,
                                           "returnByValue", true, "awaitPromise", true),
                              timeout);
    co_return valueOf(answer);
}

Task<QJsonValue> callWithNode(cdp::Session session, QString frameId, QString function, QJsonObject argument,
                              int backendNodeId) {
    const QJsonValue world = co_await worldOf(session, frameId);
    QJsonArray arguments{json::object("value", argument)};
    if (backendNodeId != 0) {
        const QJsonObject node = co_await session.call(
            "DOM.resolveNode", json::object("backendNodeId", backendNodeId, "executionContextId", world));
        arguments.append(json::object("objectId", node[u"object"][u"objectId"]));
    }
    const QJsonObject answer = co_await session.send(
        "Runtime.callFunctionOn",
        json::object("functionDeclaration", ownScript(function) + '\n', "executionContextId", world,
                     "arguments", arguments, "returnByValue", true));
    co_return valueOf(answer);
}

Task<QJsonValue> describeElement(cdp::Session session, QString frameId, QString expression) {
    const QJsonValue world = co_await worldOf(session, frameId);
    const QJsonObject answer = co_await session.call(
        "Runtime.evaluate", json::object("expression", ownScript(expression), "contextId", world));
    const QJsonObject element = json::object("objectId", answer[u"result"][u"objectId"]);
    const cdp::Answer described = session.call("DOM.describeNode", element);
    session.send("Runtime.releaseObject", element);
    const QJsonObject description = co_await described;
    co_return description[u"node"];
}

QJsonValue valueOf(const QJsonObject& answer) {
    if (answer.contains(u"exceptionDetails"))
        throw Error(ErrorCode::Internal, Message("One of Baton's scripts failed in the page, with %1.")
                                             .arg(answer[u"result"][u"className"].toString("an error")));
    return answer[u"result"][u"value"];
}

Task<Values> evaluateInEveryFrame(std::vector<cdp::Session> sessions, QString expression, Duration timeout) {
    std::vector<Task<Values>> runs;
    runs.reserve(sessions.size());
    for (const cdp::Session& session : sessions)
        runs.push_back(evaluateInSession(session, expression, timeout));
    return gather(std::move(runs));
}

} // namespace baton::chromium
