#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// Where a session's `/json` routes are served.
struct TargetSite {
    QByteArray prefix;
    ApiRouter::Identify identify;
    std::function<QString(const Call&)> sessionKey;
    /// The WebSocket of a page, or with no id the browser's.
    std::function<QString(const Call&, const QString& targetId)> socketUrl;
};

/// The HTTP routes of Chromium's debugging port, under the gateway's rules.
void addTargetRoutes(ApiRouter& router, const TargetSite& site);

} // namespace baton::api
