#pragma once

#include <QJsonObject>

#include <optional>

/// Reads a takeover request that is written as the nodes of a workflow.
namespace baton::api {

/// Gives the fields of the takeover node that `body` leads to, or `body` itself if it is a plain request. A
/// node inherits the fields of the nodes around it. Gives nothing if a condition picks a branch with no
/// takeover.
std::optional<QJsonObject> requestIn(const QJsonObject& body);

/// The response for a request that `requestIn` gives nothing for.
QJsonObject nobodyWasAsked();

} // namespace baton::api
