#pragma once

#include "core/types/Time.h"

#include <QDateTime>
#include <QJsonValue>

/// Moments, in the person's time zone and language.
namespace baton::ui {

QDateTime localTimeOf(const QJsonValue& iso);
QDateTime localTimeOf(TimePoint time);

enum class Detail { Minute, Second, Day, Weekday, Whole };
QString describeMoment(const QDateTime& moment, Detail detail);
/// As short as it can be: no date if it is today's, and no time if it is another year's.
QString describeMoment(const QDateTime& moment);

} // namespace baton::ui
