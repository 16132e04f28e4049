#pragma once

#include <QJsonObject>

#include <optional>

/// Requests that are written as the nodes of a workflow.
namespace baton::api {

/// The fields of the request that `body` is, or that its nodes lead to. A node inherits the fields of those
/// around it. Nothing if a condition picks a branch with no takeover.
std::optional<QJsonObject> requestIn(const QJsonObject& body);

/// The answer in that case.
QJsonObject nobodyWasAsked();

} // namespace baton::api
