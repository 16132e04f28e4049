#include "core/api/links/CodePage.h"

#include "core/api/common/HtmlPages.h"
#include "core/api/feather/Envelope.h"
#include "core/api/common/Requests.h"
#include "core/api/common/AttemptLimiter.h"
#include "core/json/Json.h"

namespace baton::api::feather {
namespace {

using http::Response;

QString subjectOf(const QString& challengeId) {
    return "code " + challengeId;
}

Response notice(const http::Request& request, const QString& title, const QString& text, int status) {
    const Language language = languageOf(request);
    return page("notice", language,
                {{"title", translated(title, language)}, {"text", translated(text, language)}}, status);
}

class CodePage {
public:
    explicit CodePage(const ApiRouter& router) : router_(router), guesses_([&router] { return router.broker().now(); }) {}

    Task<Response> show(http::Request request) {
        try {
            co_return form(request, admit(request, request.query["t"]), request.query["t"]);
        } catch (const Error& error) {
            co_return refusal(request, error);
        }
    }

    Task<Response> submit(http::Request request) {
        std::optional<Takeover> challenge;
        QString token;
        try {
            const Fields body = readPosted(request);
            token = body.text("humanToken", limits::url);
            challenge = admit(request, token);
            co_await router_.broker().codes().submit(challenge->id, body.text("code", limits::url),
                                                   std::nullopt);
        } catch (const Error& error) {
            const bool mayRetry =
                challenge && error.code() != ErrorCode::CodeNotPending && isBrowser(request);
            co_return mayRetry ? form(request, *challenge, token, error) : refusal(request, error);
        }
        co_return isBrowser(request)
            ? notice(request, phrase("Done"), "The agent carries on. You can close this page.", 200)
            : success(json::object("status", "resolved"));
    }

private:
    static bool isBrowser(const http::Request& request) {
        return request.headers["accept"].contains("text/html");
    }

    /// The page's own form, or a program's JSON.
    static Fields readPosted(const http::Request& request) {
        if (request.body.trimmed().startsWith('{'))
            return readBody(request);
        const auto form = http::parseForm(request.body);
        return Fields(json::object("humanToken", form["humanToken"], "code", form["code"]));
    }

    static Response refusal(const http::Request& request, const Error& error) {
        return isBrowser(request) ? notice(request, phrase("This link cannot be used"), error.message(),
                                           httpStatus(error.code()))
                                  : failure(error);
    }

    static Response form(const http::Request& request, const Takeover& takeover, const QString& token,
                         const std::optional<Error>& problem = {}) {
        const Challenge& challenge = *takeover.request.challenge;
        const QHash<QString, QString> values{
            {"title", takeover.request.reason},
            {"agent", takeover.agent},
            {"origin", challenge.origin},
            {"action", codePath(takeover.id) + "/submit"},
            {"token", token},
            {"inputmode", challenge.type == ChallengeType::Totp ? "numeric" : "text"},
            {"problem", problem ? translated(problem->message(), languageOf(request)) : QString()}};

        return page(challenge.target ? "code" : "push", languageOf(request), values,
                    problem ? httpStatus(problem->code()) : 200);
    }

    Takeover admit(const http::Request& request, const QString& token) {
        const QString id = router_.broker().codes().find(request.params["id"]).id;
        guesses_.admit(id);
        if (router_.tickets().accepts(token, subjectOf(id)))
            return router_.broker().codes().pending(id);
        if (!token.isEmpty())
            guesses_.noteWrong(id);
        throw Error(ErrorCode::CodeForbidden, "This needs the person's own link.",
                    "Copy it whole from the console, or from the terminal of \"batonctl serve\".");
    }

    const ApiRouter& router_;
    AttemptLimiter guesses_;
};

} // namespace

QString codePath(const QString& challengeId) {
    return "/v1/mfa/" + challengeId;
}

QString codeLink(const TicketSigner& tickets, const QString& baseUrl, const QString& challengeId) {
    return baseUrl + codePath(challengeId) + "?t=" + tickets.issue(subjectOf(challengeId));
}

void addCodePage(ApiRouter& router) {
    const auto shared = std::make_shared<CodePage>(router);
    router.addPublic("GET", "/v1/mfa/{id}", std::bind_front(&CodePage::show, shared));
    router.addPublic("POST", "/v1/mfa/{id}/submit", std::bind_front(&CodePage::submit, shared));
}

} // namespace baton::api::feather
