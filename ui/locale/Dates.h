#pragma once

#include "core/types/Time.h"

#include <QDateTime>
#include <QJsonValue>

/// These format dates and times in the person's time zone and language.
namespace baton::ui {

QDateTime localTimeOf(const QJsonValue& iso);
QDateTime localTimeOf(TimePoint time);

enum class Detail { Minute, Second, Day, Weekday, Whole };
QString describeMoment(const QDateTime& moment, Detail detail);
/// The shortest form. It leaves out the date for today, and the time for another year.
QString describeMoment(const QDateTime& moment);

} // namespace baton::ui
