#include "ui/history/HistoryText.h"

#include <QCoreApplication>

namespace baton::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::Words)
};

} // namespace

QString describeSeconds(const QJsonValue& seconds) {
    if (!seconds.isDouble())
        return {};
    const qint64 whole = qRound64(seconds.toDouble());
    if (whole < 60)
        return Words::tr("%1 s").arg(whole);
    const bool isLong = whole >= 3600;
    const qint64 count = isLong ? whole / 60 : whole;
    return (isLong ? Words::tr("%1 h %2 min") : Words::tr("%1 min %2 s"))
        .arg(count / 60)
        .arg(count % 60, 2, 10, QChar('0'));
}

QString describeStatus(const QString& status) {
    const QHash<QString, QString> words{{"pending", Words::tr("Waiting")},
                                        {"active", Words::tr("In progress")},
                                        {"completed", Words::tr("Completed")},
                                        {"timeout", Words::tr("Timed out")},
                                        {"cancelled", Words::tr("Cancelled")}};
    return words.value(status, status);
}

QString describeDeed(const QJsonValue& entry) {
    const QHash<QString, QString> words{
        {"took", Words::tr("Taken")},      {"put_back", Words::tr("Put back")},
        {"watched", Words::tr("Watched")}, {"inspected", Words::tr("Inspected")},
        {"opened", Words::tr("Opened")},   {"exported", Words::tr("Exported")},
        {"added", Words::tr("Added")},     {"changed", Words::tr("Changed")},
        {"deleted", Words::tr("Deleted")}};
    return words.value(entry[u"deed"].toString(), entry[u"deed"].toString());
}

QString describeSubject(const QJsonValue& entry) {
    const QHash<QString, QString> words{
        {"takeover", Words::tr("takeover %1")}, {"session", Words::tr("session %1")},
        {"login", Words::tr("login %1")},       {"token", Words::tr("token %1")},
        {"guide", Words::tr("guide %1")},       {"history", Words::tr("history %1")},
        {"secret", Words::tr("secret %1")},     {"recording", Words::tr("recording %1")},
        {"settings", Words::tr("settings %1")}};
    const QString kind = entry[u"kind"].toString();
    return words.value(kind, kind + " %1").arg(entry[u"subject"].toString().simplified());
}

} // namespace baton::ui
