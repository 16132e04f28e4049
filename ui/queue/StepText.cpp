#include "ui/queue/StepText.h"

#include <QCoreApplication>
#include <QVariant>

namespace baton::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(StepText)
};

constexpr int longestQuote = 80;

} // namespace

QString describeStep(const QJsonObject& details) {
    const QString type = details[u"type"].toString();
    const QString label = details[u"label"].toString();
    const QString value = details[u"values"].isArray()
                              ? details[u"values"].toVariant().toStringList().join(", ")
                              : details[u"value"].toString().left(longestQuote).simplified();
    if (details[u"secret"].toBool())
        return label.isEmpty() ? Words::tr("Pressed an on-screen key")
                               : Words::tr("Typed in “%1”").arg(label);
    if (type == u"open" || type == u"navigate")
        return (type == u"open" ? Words::tr("At %1") : Words::tr("Went to %1"))
            .arg(details[u"url"].toString());
    if (type == u"key") {
        const QString key = details[u"key"] == " " ? Words::tr("Space") : details[u"key"].toString();
        return (details[u"shift"].toBool() ? Words::tr("Pressed Shift+%1") : Words::tr("Pressed %1"))
            .arg(key);
    }
    if (type == u"dialog")
        return details[u"accepted"].toBool() ? Words::tr("Accepted a dialog")
                                             : Words::tr("Dismissed a dialog");
    if (type == u"type")
        return Words::tr("Typed “%1” in “%2”").arg(value, label);
    if (type == u"choose" || type == u"upload")
        return Words::tr("Chose “%1” for “%2”").arg(value, label);
    if (type == u"drag")
        return Words::tr("Dragged “%1”").arg(label);
    return (type == u"double_click" ? Words::tr("Double-clicked “%1”") : Words::tr("Clicked “%1”"))
        .arg(label);
}

} // namespace baton::ui
