#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/json/Fields.h"

/// The takeover API's requests, as the broker's types. Each function throws an error that names the field.
namespace baton::api {

inline constexpr auto sessionRoute = "/api/agents/{agent}/browser/{session}";
inline constexpr auto takeoverRoute = "/api/agents/{agent}/browser/{session}/takeover/{id}";

Fields readBody(const http::Request& request);
/// A value in `numbers` becomes a number if it is one, and an empty value is absent.
Fields readQuery(const http::Request& request, const QStringList& numbers);
/// The one of the path.
Takeover namedTakeover(const Call& call);

/// A label or id from the path, or a token's name.
QString checkName(const QString& field, const QString& name);
broker::SessionName readSessionName(const http::Request& request);

std::optional<cdp::Address> readAddress(const Fields& body);
/// Empty if there is none.
QString readSaveState(const Fields& body);
broker::Ask readAsk(const Call& call, const Fields& body);
/// The request's, or else the broker's default.
Urgency readUrgency(const Call& call, const Fields& body);
/// The query's `tz`, or else UTC.
QTimeZone readZone(const http::Request& request);

Duration readWait(const http::Request& request);
store::TakeoverFilter readFilter(const http::Request& request);

} // namespace baton::api
