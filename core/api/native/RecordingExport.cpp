#include "core/api/native/RecordingExport.h"

#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using Steps = QList<QJsonObject>;

QJsonObject stepOn(const QJsonObject& details, const char* type) {
    QJsonObject step{{"type", type}, {"target", details[u"tab"] == "main" ? "main" : details[u"url"]}};
    if (!details[u"frame"].toArray().isEmpty())
        step.insert("frame", details[u"frame"]);
    return step;
}

QJsonObject customStep(QJsonObject details) {
    QJsonObject step = stepOn(details, "customStep");
    step.insert("name", details.value(u"secret").toBool() ? "secret" : details.value(u"type"));
    for (const auto* usualField : {u"id", u"type", u"tab", u"url", u"frame", u"target"})
        details.remove(usualField);
    step.insert("parameters", details);
    return step;
}

Steps keySteps(const QJsonObject& details) {
    Steps steps;
    const auto add = [&](const char* type, const QJsonValue& key) {
        steps << stepOn(details, type);
        steps.last().insert("key", key);
    };
    const bool shift = details[u"shift"].toBool();
    if (shift)
        add("keyDown", "Shift");
    add("keyDown", details[u"key"]);
    add("keyUp", details[u"key"]);
    if (shift)
        add("keyUp", "Shift");
    return steps;
}

QJsonObject elementStep(const QJsonObject& details) {
    const QString type = details[u"type"].toString();
    const bool isChange = type == u"type" || type == u"choose";
    const bool isWhole =
        isChange ? details.contains(u"value") && !details.contains(u"values") : type.endsWith(u"click");
    if (details[u"secret"].toBool() || !isWhole)
        return customStep(details);
    QJsonObject step = stepOn(details, isChange ? "change" : type == u"click" ? "click" : "doubleClick");
    step.insert("selectors", details[u"selectors"]);
    if (isChange) {
        step.insert("value", details[u"value"]);
    } else {
        static const QStringList buttons{"primary", "auxiliary", "secondary", "back", "forward"};
        step.insert("offsetX", details[u"offset"][u"x"]);
        step.insert("offsetY", details[u"offset"][u"y"]);
        step.insert("button", buttons.value(details[u"button"].toInt(), buttons.first()));
    }
    return step;
}

/// Makes the replayer wait for a navigation after the click or key that caused it.
void expectNavigation(Steps& steps, const QJsonObject& details) {
    const auto cause = std::find_if(steps.rbegin(), steps.rend(), [](const QJsonObject& step) {
        return step[u"type"] != "keyUp" && step[u"name"] != "dialog";
    });
    if (cause != steps.rend() && !cause->contains(u"frame") && cause->value(u"target") == "main" &&
        cause->value(u"type") != "customStep")
        cause->insert("assertedEvents",
                      QJsonArray{json::object("type", "navigation", "url", details[u"url"])});
}

} // namespace

QByteArray toJsonLines(const std::vector<Step>& steps) {
    QByteArray lines;
    for (const Step& step : steps) {
        QJsonObject line = step.details;
        line.remove("id");
        line.insert("step", step.number);
        line.insert("at", json::iso(step.at));
        lines += json::compact(line) + '\n';
    }
    return lines;
}

QJsonObject toRecorderFlow(const QString& title, const std::vector<Step>& steps) {
    Steps flow;
    for (const auto& [number, at, details] : steps) {
        const QString type = details[u"type"].toString();
        const bool isMove = type == u"open" || type == u"navigate";
        if (isMove && details[u"tab"] != "main")
            continue;
        if (type == u"open")
            flow << json::object("type", "setViewport", "width", details[u"width"], "height",
                                 details[u"height"], "deviceScaleFactor", 1, "isMobile", false, "hasTouch",
                                 false, "isLandscape", false);
        if (details[u"by"] == "page")
            expectNavigation(flow, details);
        else if (isMove)
            flow << json::object("type", "navigate", "url", details[u"url"]);
        else if (type == u"key")
            flow << keySteps(details);
        else
            flow << elementStep(details);
    }
    QJsonArray all;
    for (const QJsonObject& step : flow)
        all.append(step);
    return {{"title", title}, {"steps", all}};
}

} // namespace baton::api
