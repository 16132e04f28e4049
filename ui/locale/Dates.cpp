#include "ui/locale/Dates.h"

#include <QCoreApplication>
#include <QLocale>

namespace baton::ui {
namespace {

/// The strings of this context are formats for QDateTime::toString.
struct Dates {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::Dates)
};

} // namespace

QDateTime localTimeOf(const QJsonValue& iso) {
    return QDateTime::fromString(iso.toString(), Qt::ISODateWithMs).toLocalTime();
}

QDateTime localTimeOf(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(epochMs(time));
}

QString describeMoment(const QDateTime& moment, Detail detail) {
    const std::array formats{Dates::tr("HH:mm"), Dates::tr("HH:mm:ss"), Dates::tr("d MMM"),
                             Dates::tr("ddd d MMM"), Dates::tr("d MMM yyyy, HH:mm:ss")};
    return QLocale().toString(moment, formats.at(static_cast<std::size_t>(detail)));
}

QString describeMoment(const QDateTime& moment) {
    const QDate today = QDate::currentDate();
    if (moment.date() == today)
        return describeMoment(moment, Detail::Minute);
    return QLocale().toString(moment, moment.date().year() == today.year() ? Dates::tr("d MMM HH:mm")
                                                                           : Dates::tr("d MMM yyyy"));
}

} // namespace baton::ui
