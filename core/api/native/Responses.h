#pragma once

#include "core/api/common/ApiRouter.h"

/// The broker's types, as the takeover API's answers.
namespace baton::api {

QJsonValue timeOrNull(const std::optional<TimePoint>& time);

/// `active`, `awaiting_human` or `closed`.
QString statusOf(broker::Broker& broker, const SessionRecord& session);

QJsonObject toJson(const Call& call, const SessionRecord& session);
QJsonObject toJson(const Call& call, const Takeover& takeover);

} // namespace baton::api
