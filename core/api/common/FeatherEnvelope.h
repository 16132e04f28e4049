#pragma once

#include "core/errors/Error.h"
#include "core/http/Message.h"

/// The envelope around every response under `/v1/`. The router and the code page use it as well as Feather's
/// own routes.
namespace baton::api::feather {

inline constexpr auto prefix = "/v1/";

http::Response success(const QJsonValue& data);
http::Response failure(const Error& error);

} // namespace baton::api::feather
