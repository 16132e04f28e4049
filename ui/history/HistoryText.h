#pragma once

#include "ui/locale/Dates.h"

#include <QJsonValue>

/// The API's values, as a person reads them. An absent one gives empty text.
namespace baton::ui {

/// Such as `14 s` or `1 min 08 s`.
QString describeSeconds(const QJsonValue& seconds);
QString describeStatus(const QString& status);
/// An entry of the audit trail, without who did it or when.
QString describeAction(const QJsonValue& entry);
/// What such an entry is about.
QString describeSubject(const QJsonValue& entry);

} // namespace baton::ui
