#pragma once

#include <QJsonObject>

/// Writes takeovers as CSV for a spreadsheet, from the JSON that the API gives for them.
namespace baton::api {

QByteArray csvHeader();
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
QByteArray csvRow(const QJsonObject& takeover);

} // namespace baton::api
