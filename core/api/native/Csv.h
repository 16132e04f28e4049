#pragma once

#include <QJsonObject>

/// Takeovers, in the API's form, as a spreadsheet reads them.
namespace baton::api {

QByteArray csvHeader();
/// No cell becomes a formula.
QByteArray csvRow(const QJsonObject& takeover);

} // namespace baton::api
