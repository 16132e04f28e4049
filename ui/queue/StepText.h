#pragma once

#include <QJsonObject>

namespace baton::ui {

/// A recorded step, as one line for a person.
QString describeStep(const QJsonObject& details);
/// Whether the step holds what was typed or chosen.
bool hasValue(const QJsonObject& details);

} // namespace baton::ui
