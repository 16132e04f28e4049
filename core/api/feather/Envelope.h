#pragma once

#include "core/errors/Error.h"
#include "core/http/Message.h"

/// Feather's wrapping of every answer.
namespace baton::api::feather {

inline constexpr auto prefix = "/v1/";

http::Response success(const QJsonValue& data);
http::Response failure(const Error& error);

} // namespace baton::api::feather
