#include "ui/history/Words.h"

#include <QCoreApplication>
#include <QLocale>

namespace baton::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(History)
};

} // namespace

QDateTime localTimeOf(const QJsonValue& iso) {
    return QDateTime::fromString(iso.toString(), Qt::ISODateWithMs).toLocalTime();
}

QString describeTime(const QJsonValue& iso) {
    const QDateTime time = localTimeOf(iso);
    const QDate today = QDate::currentDate();
    return QLocale().toString(time, time.date() == today                 ? "HH:mm"
                                    : time.date().year() == today.year() ? "d MMM HH:mm"
                                                                         : "d MMM yyyy");
}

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

} // namespace baton::ui
