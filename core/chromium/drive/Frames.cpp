#include "core/chromium/drive/Frames.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/types/Limits.h"

#include <QJsonArray>

namespace baton::drive {
namespace {

using chromium::Frame;

// This is short, so that an advertisement that hangs does not hold up the page.
constexpr Duration subframeTimeout = 2s;

const QString& library() {
    static const QString source =
        chromium::scriptSource({"locators", "css", "engines", "selectors", "geometry", "actions", "codes",
                                "walls", "layers", "observe", "snapshot"});
    return source;
}

void collect(const cdp::Session& session, const QJsonValue& tree, QMultiHash<QString, Frame>& byParent) {
    byParent.insert(tree[u"frame"][u"parentId"].toString(), {session, tree[u"frame"][u"id"].toString()});
    for (const auto& child : tree[u"childFrames"].toArray())
        collect(session, child, byParent);
}

} // namespace

Task<std::vector<NestedFrame>> framesOf(std::vector<cdp::Session> sessions) {
    std::vector<cdp::Answer> trees;
    trees.reserve(sessions.size());
    for (const cdp::Session& session : sessions)
        trees.push_back(
            session.call("Page.getFrameTree", {}, trees.empty() ? cdp::Session::patience : subframeTimeout));

    QMultiHash<QString, Frame> byParent;
    for (std::size_t i = 0; i < trees.size(); ++i) {
        try {
            const QJsonObject answer = co_await trees[i];
            collect(sessions[i], answer[u"frameTree"], byParent);
        } catch (const Error&) {
            if (i == 0)
                throw;
        }
    }

    std::vector<NestedFrame> frames{{byParent.value(QString())}};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        std::vector<Frame> ancestors = frames[i].ancestors;
        ancestors.insert(ancestors.begin(), {frames[i].session, frames[i].id});
        // A QMultiHash gives the last inserted first.
        for (auto children = byParent.values(frames[i].id); !children.isEmpty();)
            if (const Frame child = children.takeLast(); std::ssize(frames) < limits::frames)
                frames.push_back({child, ancestors});
    }
    co_return frames;
}

Task<QJsonValue> callIn(Frame frame, QString function, QJsonObject argument) {
    return chromium::evaluate(frame.session, frame.id,
                              library() + chromium::scriptCall({}, function, argument));
}

Task<QJsonValue> callOnOwner(Frame parent, Frame child, QString function, QJsonObject argument) {
    const QJsonObject owner =
        co_await parent.session.call("DOM.getFrameOwner", json::object("frameId", child.id));
    co_return co_await chromium::callWithNode(
        parent.session, parent.id, "(...given) => {" + library() + "return " + function + "(...given) }",
        argument, owner[u"backendNodeId"].toInt());
}

Task<QJsonValue> orUndefined(Task<QJsonValue> call) {
    try {
        co_return co_await call;
    } catch (const Error&) {
        co_return QJsonValue(QJsonValue::Undefined);
    }
}

} // namespace baton::drive
