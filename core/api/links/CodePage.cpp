#include "core/api/links/CodePage.h"

#include "core/api/common/AttemptLimiter.h"
#include "core/api/common/FeatherEnvelope.h"
#include "core/api/common/Links.h"
#include "core/api/common/Requests.h"
#include "core/api/links/HtmlPages.h"
#include "core/json/Json.h"

namespace baton::api {
namespace {

using http::Response;

Response notice(const http::Request& request, const Message& title, const Message& text, int status) {
    const Language language = languageOf(request);
    return htmlPage("notice", language, {{"title", title.in(language)}, {"text", text.in(language)}}, status);
}

class CodePage {
public:
    explicit CodePage(const ApiRouter& router)
        : router_(router), wrongTickets_([&router] { return router.broker().now(); }) {}

    Task<Response> show(http::Request request) {
        try {
            const QString ticket = request.query.value("t");
            const Takeover challenge = co_await admit(request.params["id"], ticket);
            co_return form(request, challenge, ticket);
        } catch (const Error& error) {
            co_return refusal(request, error);
        }
    }

    Task<Response> submit(http::Request request) {
        std::optional<Takeover> challenge;
        QString ticket;
        try {
            const Fields body = readPosted(request);
            ticket = body.text("humanToken", limits::url);
            challenge = co_await admit(request.params["id"], ticket);
            co_await router_.broker().codes().submit(challenge->id, body.text("code", limits::url),
                                                     std::nullopt);
        } catch (const Error& error) {
            const bool mayRetry =
                challenge && error.code() != ErrorCode::CodeNotPending && isBrowser(request);
            co_return mayRetry ? form(request, *challenge, ticket, error) : refusal(request, error);
        }
        co_return isBrowser(request)
            ? notice(request, Message("Done"), "The agent carries on. You can close this page.", 200)
            : feather::success(json::object("status", "resolved"));
    }

private:
    static bool isBrowser(const http::Request& request) {
        return request.headers["accept"].contains("text/html");
    }

    /// Reads the page's own form, or a program's JSON.
    static Fields readPosted(const http::Request& request) {
        if (request.body.trimmed().startsWith('{'))
            return readBody(request);
        const auto form = http::parseForm(request.body);
        return Fields(json::object("humanToken", form["humanToken"], "code", form["code"]));
    }

    static Response refusal(const http::Request& request, const Error& error) {
        return isBrowser(request) ? notice(request, Message("This link cannot be used"), error.text(),
                                           httpStatus(error.code()))
                                  : feather::failure(error);
    }

    static Response form(const http::Request& request, const Takeover& takeover, const QString& ticket,
                         const std::optional<Error>& problem = {}) {
        const Challenge& challenge = *takeover.request.challenge;
        const QHash<QString, QString> values{
            {"title", takeover.request.reason},
            {"agent", takeover.agent},
            {"origin", challenge.origin},
            {"action", codePath(takeover.id) + "/submit"},
            {"token", ticket},
            {"inputmode", challenge.type == ChallengeType::Totp ? "numeric" : "text"},
            {"problem", problem ? problem->text().in(languageOf(request)) : QString()}};

        return htmlPage(challenge.target ? "code" : "push", languageOf(request), values,
                        problem ? httpStatus(problem->code()) : 200);
    }

    /// Gives the challenge if the ticket is its own and it is still open.
    Task<Takeover> admit(QString id, QString ticket) {
        // An unknown id throws here, so it never takes up room in the limiter.
        co_await router_.broker().codes().find(id);
        wrongTickets_.admit(id);
        if (isCodeTicket(router_.tickets(), ticket, id))
            co_return co_await router_.broker().codes().pending(id);
        if (!ticket.isEmpty())
            wrongTickets_.noteWrong(id);
        throw Error(ErrorCode::CodeForbidden, "This needs the person's own link.",
                    "Copy it whole from the console, or from the terminal of \"batonctl serve\".");
    }

    const ApiRouter& router_;
    AttemptLimiter wrongTickets_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace

void addCodePage(ApiRouter& router) {
    const auto shared = std::make_shared<CodePage>(router);
    router.addPublic("GET", "/v1/mfa/{id}", std::bind_front(&CodePage::show, shared));
    router.addPublic("POST", "/v1/mfa/{id}/submit", std::bind_front(&CodePage::submit, shared));
}

} // namespace baton::api
