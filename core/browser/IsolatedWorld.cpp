#include "core/browser/IsolatedWorld.h"

#include "core/base/Json.h"

#include <QJsonArray>

namespace baton::browser {
namespace {

void collectFrames(const QJsonValue& tree, QStringList& ids) {
    ids << tree[u"frame"][u"id"].toString();
    for (const auto& child : tree[u"childFrames"].toArray())
        collectFrames(child, ids);
}

Task<> run(cdp::Session session, QString frameId, QString expression) {
    co_await evaluate(session, frameId, expression);
}

} // namespace

Task<QJsonValue> evaluate(cdp::Session session, QString frameId, QString expression) {
    // Asking for a world by name gives the one that exists, so Runtime.enable, which pages can detect,
    // is not needed.
    const QJsonObject world = co_await session.call("Page.createIsolatedWorld",
                                                    json::object("frameId", frameId, "worldName", worldName));
    const QJsonObject answer = co_await session.call(
        "Runtime.evaluate", json::object("expression", expression, "contextId", world[u"executionContextId"],
                                         "returnByValue", true, "awaitPromise", true));
    if (answer.contains(u"exceptionDetails"))
        throw Error(ErrorCode::Internal, "One of Baton's scripts failed in the page.");
    co_return answer[u"result"][u"value"];
}

Task<> evaluateInEveryFrame(cdp::Session session, QString expression) {
    const QJsonObject answer = co_await session.call("Page.getFrameTree");
    QStringList frames;
    collectFrames(answer[u"frameTree"], frames);
    std::vector<Task<>> runs;
    for (const QString& frame : frames)
        runs.push_back(run(session, frame, expression));
    co_await allSettled(std::move(runs));
}

} // namespace baton::browser
