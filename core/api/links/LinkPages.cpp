#include "core/api/links/LinkPages.h"

#include "core/api/common/Links.h"
#include "core/api/links/HtmlPages.h"
#include "core/broker/SessionAccess.h"

namespace baton::api {
namespace {

struct LinkPage {
    QString title;
    QString agent;
    QString status;
    QString link;
    /// The page reloads itself while its takeover or session is open.
    bool isOpen = false;
};

http::Response show(const LinkPage& page, Language language) {
    static const QHash<QString, Message> meanings{{"pending", Message("Waiting for an operator")},
                                                  {"active", Message("In progress")},
                                                  {"awaiting_human", Message("Waiting for a person")},
                                                  {"completed", Message("Control went back to the agent")},
                                                  {"timeout", Message("Nobody finished it in time")},
                                                  {"cancelled", Message("It was called off")},
                                                  {"closed", Message("The session is over")}};
    auto response = htmlPage("link", language,
                             {{"title", page.title},
                              {"agent", page.agent},
                              {"status", page.status},
                              {"meaning", meanings[page.status].in(language)},
                              {"link", page.link}});
    if (page.isOpen)
        response.headers.emplace_back("Refresh", "5");
    return response;
}

Error unknownLink() {
    return {ErrorCode::NotFound, "This link is unknown.", "Check that it was copied whole."};
}

Task<http::Response> showTakeover(broker::Broker* broker, http::Request request) {
    const std::optional<Takeover> takeover = co_await broker->takeovers().byLink(request.params["secret"]);
    if (!takeover)
        throw unknownLink();
    const Status status = takeover->state.status;
    co_return show({takeover->request.reason, takeover->agent, nameOf(status),
                    "baton://takeover/" + takeover->id, isOpen(status)},
                   languageOf(request));
}

http::Response sessionPage(broker::Broker& broker, const SessionRecord& session, Language language) {
    const broker::Queue& queue = broker.takeovers().queue();
    const Takeover* asked = queue.find(queue.idsInSession(session.key).value(0));
    return show({asked ? asked->request.reason : Message("Browser session %1").arg(session.id).in(language),
                 session.agent, nameOf(broker::statusOf(broker, session)),
                 asked ? "baton://takeover/" + asked->id : "baton://session/" + session.key,
                 !session.closedAt},
                language);
}

Task<http::Response> showSession(broker::Broker* broker, http::Request request) {
    const std::optional<SessionRecord> session = co_await broker->sessions().byLink(request.params["secret"]);
    if (!session)
        throw unknownLink();
    co_return sessionPage(*broker, *session, languageOf(request));
}

} // namespace

void addLinkPages(ApiRouter& router) {
    broker::Broker& broker = router.broker();
    router.addPublic(
        "/v/{key}/{ticket}", [&broker, &tickets = router.tickets()](const http::Request& request) {
            const broker::Session* session = broker.sessions().byKey(request.params["key"]);
            if (!session || !isViewTicket(tickets, request.params["ticket"], session->record().key))
                throw Error(ErrorCode::NotFound, "This link has expired, or its session is over.",
                            "Ask for a new one.");
            return sessionPage(broker, session->record(), languageOf(request));
        });
    router.addPublic("GET", "/t/{secret}", std::bind_front(showTakeover, &broker));
    router.addPublic("GET", "/s/{secret}", std::bind_front(showSession, &broker));
}

} // namespace baton::api
