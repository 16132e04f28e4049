#pragma once

#include "core/api/Gate.h"

/// The page where a person answers a challenge. Its link is the only token that it takes.
namespace baton::api::feather {

/// Of no use without the person's token, so the agent may have it.
QString codePath(const QString& challengeId);
/// With that token. It must reach neither the agent nor a log.
QString codeLink(const Tickets& tickets, const QString& baseUrl, const QString& challengeId);

void addCodePage(Gate& gate);

} // namespace baton::api::feather
