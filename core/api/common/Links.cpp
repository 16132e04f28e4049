#include "core/api/common/Links.h"

namespace baton::api {
namespace {

QString viewSubject(const QString& sessionKey) {
    return "view " + sessionKey;
}

QString codeSubject(const QString& challengeId) {
    return "code " + challengeId;
}

} // namespace

QString socketBase(const QString& baseUrl) {
    return "ws" + baseUrl.sliced(qstrlen("http"));
}

QString gatewayPath(const QString& sessionKey, const QString& targetId) {
    return "/cdp/" + sessionKey + (targetId.isEmpty() ? "" : "/page/" + targetId);
}

QString connectUrl(const TicketSigner& tickets, const QString& baseUrl, const QString& sessionKey,
                   const QString& targetId, std::optional<Duration> lifetime) {
    const QString path = gatewayPath(sessionKey, targetId);
    return socketBase(baseUrl) + path + "?token=" + tickets.issue(path, lifetime);
}

QString expiringLink(const TicketSigner& tickets, const QString& sessionKey, Duration lifetime) {
    return "/v/" + sessionKey + '/' + tickets.issue(viewSubject(sessionKey), lifetime);
}

bool isViewTicket(const TicketSigner& tickets, const QString& ticket, const QString& sessionKey) {
    return tickets.accepts(ticket, viewSubject(sessionKey));
}

QString codePath(const QString& challengeId) {
    return "/v1/mfa/" + challengeId;
}

QString codeLink(const TicketSigner& tickets, const QString& baseUrl, const QString& challengeId) {
    return baseUrl + codePath(challengeId) + "?t=" + tickets.issue(codeSubject(challengeId));
}

bool isCodeTicket(const TicketSigner& tickets, const QString& ticket, const QString& challengeId) {
    return tickets.accepts(ticket, codeSubject(challengeId));
}

} // namespace baton::api
