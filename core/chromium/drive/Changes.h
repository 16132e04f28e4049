#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace baton::drive {

/// `{added, removed, changed}` between the controls of two observations. Each control is
/// `{ref, role, name, tag, state, frame, key}`, where `key` stays with its element.
QJsonObject changesBetween(const QJsonArray& before, const QJsonArray& after);

} // namespace baton::drive
