#pragma once

#include "core/settings/Settings.h"
#include "core/http/Message.h"

/// Where a request comes from, and by which name it has reached the broker.
namespace baton::api {

/// Throws for what a web page could have sent. `alsoOrigin` is one more Origin to accept.
void checkRequestSource(const http::Request& request, const Settings& settings, const QByteArray& alsoOrigin);

/// Where the links in its answer point.
QString baseUrlOf(const http::Request& request, const Settings& settings);

/// The client's address, or for IPv6 its network.
QString sourceOf(const http::Request& request, const Settings& settings);

} // namespace baton::api
