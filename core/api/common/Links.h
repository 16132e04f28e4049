#pragma once

#include "core/api/common/TicketSigner.h"

/// Builds the addresses that one dialect hands out and another serves.
namespace baton::api {

/// `baseUrl` with the scheme of a WebSocket.
QString socketBase(const QString& baseUrl);

/// The path of a session's gateway: to its browser, or to one page of it.
QString gatewayPath(const QString& sessionKey, const QString& targetId = {});
/// The gateway's address, with a ticket in place of a token. The ticket opens nothing else.
QString connectUrl(const TicketSigner& tickets, const QString& baseUrl, const QString& sessionKey,
                   const QString& targetId = {}, std::optional<Duration> lifetime = {});

/// The path of a session's status page, which stops working after `lifetime`.
QString expiringLink(const TicketSigner& tickets, const QString& sessionKey, Duration lifetime);
bool isViewTicket(const TicketSigner& tickets, const QString& ticket, const QString& sessionKey);

/// The path of the page where a person answers a challenge. It is useless without a ticket, so the agent may
/// see it.
QString codePath(const QString& challengeId);
/// That page's address with its ticket. It must reach neither the agent nor a log.
QString codeLink(const TicketSigner& tickets, const QString& baseUrl, const QString& challengeId);
bool isCodeTicket(const TicketSigner& tickets, const QString& ticket, const QString& challengeId);

} // namespace baton::api
