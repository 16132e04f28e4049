#pragma once

#include "core/api/Gate.h"

/// The broker's types, as the takeover API's answers.
namespace baton::api {

QJsonValue timeOrNull(const std::optional<TimePoint>& time);

/// `active`, `awaiting_human` or `closed`.
QString statusOf(broker::Broker& broker, const SessionRecord& session);

/// On a shared broker the gateway is the owner's alone. For an admin it would be an inspector with no grant
/// or audit, by a ticket that outlives their token.
bool mayConnect(const Call& call, const SessionRecord& session);
QJsonObject toJson(const Call& call, const SessionRecord& session);
QJsonObject toJson(const Call& call, const Takeover& takeover);

} // namespace baton::api
