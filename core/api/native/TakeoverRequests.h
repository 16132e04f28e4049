#pragma once

#include "core/api/common/Requests.h"

/// Reads the requests about takeovers. For a bad value, each function throws an error that names the field.
namespace baton::api {

inline constexpr auto takeoverRoute = "/api/agents/{agent}/browser/{session}/takeover/{id}";

/// The takeover that the path names.
Task<Takeover> namedTakeover(Call call);

broker::Ask readAsk(const Call& call, const Fields& body);
/// The query's `wait`, or else zero.
Duration readWait(const http::Request& request);
store::TakeoverFilter readFilter(const http::Request& request);
/// The query's `tz`, or else UTC.
QTimeZone readZone(const http::Request& request);

} // namespace baton::api
