#include "core/browser/IsolatedWorld.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QJsonArray>

namespace baton::browser {
namespace {

using Values = QList<QJsonValue>;

void collectFrames(const QJsonValue& tree, QStringList& ids) {
    ids << tree[u"frame"][u"id"].toString();
    for (const auto& child : tree[u"childFrames"].toArray())
        collectFrames(child, ids);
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
    QStringList frames;
    collectFrames(answer[u"frameTree"], frames);
    std::vector<Task<QJsonValue>> runs;
    for (const QString& frame : frames)
        runs.push_back(evaluate(session, frame, expression, timeout));
    co_return co_await gather(std::move(runs));
}

} // namespace

QString ownScript(const QString& source) {
    return source + "\n//# sourceURL=" + scriptUrl;
}

QString scriptCall(const QStringList& scripts, const QString& function, const QJsonObject& argument) {
    QString expression;
    for (const QString& script : scripts)
        expression += readFile(":/scripts/" + script + ".js");
    // As a string for JSON.parse, since an object literal would give "__proto__" a meaning.
    const QByteArray holder = json::compact({{"text", QString(json::compact(argument))}});
    return expression + function + "(JSON.parse((" + holder + ").text))";
}

Task<QJsonValue> evaluate(cdp::Session session, QString frameId, QString expression, Duration timeout) {
    // Asking for a world by name gives the one that exists, so Runtime.enable, which pages can detect,
    // is not needed.
    const QJsonObject world = co_await session.call(
        "Page.createIsolatedWorld", json::object("frameId", frameId, "worldName", worldName), timeout);
    const QJsonObject answer = co_await session.call(
        "Runtime.evaluate",
        json::object("expression", ownScript(expression), "contextId", world[u"executionContextId"],
                     "returnByValue", true, "awaitPromise", true),
        timeout);
    if (answer.contains(u"exceptionDetails"))
        throw Error(ErrorCode::Internal, QString("One of Baton's scripts failed in the page, with %1.")
                                             .arg(answer[u"result"][u"className"].toString("an error")));
    co_return answer[u"result"][u"value"];
}

Task<Values> evaluateInEveryFrame(std::vector<cdp::Session> sessions, QString expression, Duration timeout) {
    std::vector<Task<Values>> runs;
    runs.reserve(sessions.size());
    for (const cdp::Session& session : sessions)
        runs.push_back(evaluateInSession(session, expression, timeout));
    return gather(std::move(runs));
}

} // namespace baton::browser
