#include "core/api/native/WorkflowNodes.h"

#include "core/json/Fields.h"
#include "core/json/Json.h"
#include "core/types/Limits.h"

#include <QRegularExpression>

namespace baton::api {
namespace {

constexpr auto takeoverType = "human-takeover";
constexpr auto handlerType = "error-handler";
constexpr auto branchType = "if-else";

QJsonObject overlaid(QJsonObject below, const QJsonObject& above) {
    for (auto field = above.begin(); field != above.end(); ++field)
        below.insert(field.key(), field.value());
    return below;
}

bool conditionOf(const Fields& node) {
    if (!node.isText("condition")) {
        if (const auto flag = node.flag("condition"))
            return *flag;
        throw node.invalid("condition", "is required");
    }
    const QString text = node.text("condition", limits::reason).trimmed();
    static const QRegularExpression unfilled(R"(\{\{[^{}]*\}\})");
    if (const auto match = unfilled.match(text); match.hasMatch())
        throw node.invalid(
            "condition",
            Message("still has the template %1, which your workflow must replace with true or false")
                .arg(match.captured().simplified().left(limits::name)));
    // A template in a JSON string is filled in as text, and Python writes "True".
    const QString word = text.toLower();
    if (word != u"true" && word != u"false")
        throw node.invalid("condition", "must be true or false, since Baton evaluates no expressions");
    return word == u"true";
}

} // namespace

std::optional<QJsonObject> requestIn(const QJsonObject& body) {
    if (!Fields(body).has("type"))
        return body;
    const QStringList types{takeoverType, handlerType, branchType};
    QJsonObject request;
    QJsonObject node = body;
    QString place;
    for (bool isInBranch = false;;) {
        const Fields head(node, place);
        const QString type = head.requiredText("type", limits::name);
        if (isInBranch && !types.contains(type))
            return std::nullopt;
        head.oneOf("type", types);
        head.object("data");
        node = overlaid(node, node.value(u"data").toObject());
        request = overlaid(request, node);
        if (type == takeoverType)
            break;

        const Fields fields(node, place);
        const QString way = type == handlerType ? "handler" : conditionOf(fields) ? "true" : "false";
        isInBranch = isInBranch || type == branchType;
        // A string names one of the caller's own steps, such as "continue".
        if (type == branchType && (!fields.has(way) || fields.isText(way)))
            return std::nullopt;
        if (!fields.raw(way).isObject())
            throw fields.invalid(way, "must be one node");
        node = fields.raw(way).toObject();
        place += way + '.';
    }
    for (const auto* structure : {u"type", u"data", u"handler", u"condition", u"true", u"false"})
        request.remove(structure);
    return request;
}

QJsonObject nobodyWasAsked() {
    return json::object("status", "skipped", "takeover_id", QJsonValue(), "message",
                        "The condition picks a branch with no takeover, so nobody was asked.");
}

} // namespace baton::api
