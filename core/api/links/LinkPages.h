#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// The pages behind `takeover_url`, `live_view_url` and `devtoolsFrontendUrl`. They need no token, so they
/// show little and grant nothing.
void addLinkPages(ApiRouter& router);

/// The path of a session's page that stops working after a while.
QString expiringLink(const TicketSigner& tickets, const QString& sessionKey, Duration lifetime);

} // namespace baton::api
