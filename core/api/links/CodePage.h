#pragma once

#include "core/api/common/ApiRouter.h"

/// The page where a person answers a challenge. Its link is the only token that it takes.
namespace baton::api::feather {

/// Of no use without the person's token, so the agent may have it.
QString codePath(const QString& challengeId);
/// With that token. It must reach neither the agent nor a log.
QString codeLink(const TicketSigner& tickets, const QString& baseUrl, const QString& challengeId);

void addCodePage(ApiRouter& router);

} // namespace baton::api::feather
