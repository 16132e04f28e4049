#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Where a session's `/json` routes are served.
struct TargetSite {
    QByteArray prefix;
    ApiRouter::Identify identify;
    std::function<QString(const Call&)> sessionKey;
    /// Gives the address of a page's WebSocket, or of the browser's if the id is empty.
    std::function<QString(const Call&, const QString& targetId)> socketUrl;
};

/// The HTTP routes of Chromium's debugging port, under the gateway's rules.
void addTargetRoutes(ApiRouter& router, const TargetSite& site);

} // namespace baton::api
