#include "core/api/links/LinkPages.h"

#include "core/api/common/HtmlPages.h"
#include "core/api/native/Responses.h"

namespace baton::api {
namespace {

struct LinkPage {
    QString title;
    QString agent;
    QString status;
    QString link;
    /// An open one reloads itself.
    bool open = false;
};

http::Response show(const LinkPage& page, Language language) {
    static const QHash<QString, QString> meanings{{"pending", phrase("Waiting for an operator")},
                                                  {"active", phrase("In progress")},
                                                  {"awaiting_human", phrase("Waiting for a person")},
                                                  {"completed", phrase("Control went back to the agent")},
                                                  {"timeout", phrase("Nobody finished it in time")},
                                                  {"cancelled", phrase("It was called off")},
                                                  {"closed", phrase("The session is over")}};
    auto response = api::page("link", language,
                              {{"title", page.title},
                               {"agent", page.agent},
                               {"status", page.status},
                               {"meaning", translated(meanings[page.status], language)},
                               {"link", page.link}});
    if (page.open)
        response.headers.emplace_back("Refresh", "5");
    return response;
}

Error unknownLink() {
    return {ErrorCode::NotFound, "This link is unknown.", "Check that it was copied whole."};
}

http::Response takeoverPage(broker::Broker& broker, const QString& secret, Language language) {
    const auto takeover = broker.takeovers().byLink(secret);
    if (!takeover)
        throw unknownLink();
    const Status status = takeover->state.status;
    return show({takeover->request.reason, takeover->agent, nameOf(status),
                 "baton://takeover/" + takeover->id, isOpen(status)},
                language);
}

http::Response sessionPage(broker::Broker& broker, const std::optional<SessionRecord>& session,
                           Language language) {
    if (!session)
        throw unknownLink();
    const broker::Queue& queue = broker.takeovers().queue();
    const Takeover* asked = queue.find(queue.idsInSession(session->key).value(0));
    return show({asked ? asked->request.reason
                       : translated(QString(phrase("Browser session %1")).arg(session->id), language),
                 session->agent, statusOf(broker, *session),
                 asked ? "baton://takeover/" + asked->id : "baton://session/" + session->key,
                 !session->closedAt},
                language);
}

} // namespace

QString expiringLink(const TicketSigner& tickets, const QString& sessionKey, Duration lifetime) {
    return "/v/" + sessionKey + '/' + tickets.issue("view " + sessionKey, lifetime);
}

void addLinkPages(ApiRouter& router) {
    broker::Broker& broker = router.broker();
    router.addPublic("/v/{key}/{ticket}", [&broker, &tickets = router.tickets()](const http::Request& request) {
        const broker::Session* session = broker.sessions().byKey(request.params["key"]);
        if (!session || !tickets.accepts(request.params["ticket"], "view " + session->record().key))
            throw Error(ErrorCode::NotFound, "This link has expired, or its session is over.",
                        "Ask for a new one.");
        return sessionPage(broker, session->record(), languageOf(request));
    });
    router.addPublic("/t/{secret}", [&broker](const http::Request& request) {
        return takeoverPage(broker, request.params["secret"], languageOf(request));
    });
    router.addPublic("/s/{secret}", [&broker](const http::Request& request) {
        return sessionPage(broker, broker.sessions().byLink(request.params["secret"]), languageOf(request));
    });
}

} // namespace baton::api
