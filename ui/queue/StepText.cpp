#include "ui/queue/StepText.h"

#include <QCoreApplication>
#include <QVariant>

namespace baton::ui {
namespace {

struct StepText {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::StepText)
};

constexpr int longestQuote = 80;

} // namespace

bool hasValue(const QJsonObject& details) {
    return details.contains(u"value") || details.contains(u"values");
}

QString describeStep(const QJsonObject& details) {
    const QString type = details[u"type"].toString();
    const QString label = details[u"label"].toString();
    const QString value = details[u"values"].isArray()
                              ? details[u"values"].toVariant().toStringList().join(", ")
                              : details[u"value"].toString().left(longestQuote).simplified();
    if (details[u"secret"].toBool())
        return label.isEmpty() ? StepText::tr("Pressed an on-screen key")
                               : StepText::tr("Typed in “%1”").arg(label);
    if (type == u"open" || type == u"navigate")
        return (type == u"open" ? StepText::tr("At %1") : StepText::tr("Went to %1"))
            .arg(details[u"url"].toString());
    if (type == u"key") {
        const QString key = details[u"key"] == " " ? StepText::tr("Space") : details[u"key"].toString();
        return (details[u"shift"].toBool() ? StepText::tr("Pressed Shift+%1") : StepText::tr("Pressed %1"))
            .arg(key);
    }
    if (type == u"dialog")
        return details[u"accepted"].toBool() ? StepText::tr("Accepted a dialog")
                                             : StepText::tr("Dismissed a dialog");
    if (type == u"type")
        return hasValue(details) ? StepText::tr("Typed “%1” in “%2”").arg(value, label)
                                 : StepText::tr("Typed in “%1”").arg(label);
    if (type == u"choose" && !hasValue(details))
        return StepText::tr("Made a choice in “%1”").arg(label);
    if (type == u"upload" && !hasValue(details))
        return StepText::tr("Chose a file for “%1”").arg(label);
    if (type == u"choose" || type == u"upload")
        return StepText::tr("Chose “%1” for “%2”").arg(value, label);
    if (type == u"drag")
        return StepText::tr("Dragged “%1”").arg(label);
    return (type == u"double_click" ? StepText::tr("Double-clicked “%1”") : StepText::tr("Clicked “%1”"))
        .arg(label);
}

} // namespace baton::ui
