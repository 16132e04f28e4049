#include "core/chromium/assist/HttpAuth.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::assist {
namespace {

void intercept(const cdp::Session& session) {
    // The responses are for `NavigationAttempts`, which looks for redirects to applications in them.
    const QJsonArray patterns{json::object("resourceType", "Document"),
                              json::object("resourceType", "Document", "requestStage", "Response")};
    session.send("Fetch.enable", {{"handleAuthRequests", true}, {"patterns", patterns}});
}

Task<> respond(cdp::Session session, QJsonValue requestId, protocol::Answer answer) {
    const QJsonObject response = answer.accept ? json::object("response", "ProvideCredentials", "username",
                                                              answer.text, "password", answer.password)
                                               : json::object("response", "CancelAuth");
    // The command fails only if the page has abandoned the request.
    co_await session
        .send("Fetch.continueWithAuth",
              json::object("requestId", requestId, "authChallengeResponse", response))
        .settled();
}

} // namespace

HttpAuth::HttpAuth(chromium::Tab& tab) : tab_(&tab) {
    std::ranges::for_each(tab.sessions(), intercept);
    connect(&tab, &chromium::Tab::frameAttached, this, intercept);
    connect(&tab, &chromium::Tab::heard, this, &HttpAuth::handle);
    connect(&tab, &chromium::Tab::steered, this, &HttpAuth::declineAll);
    tasks_.start(ignoringFailure(repeatMissedChallenge()));
}

/// A challenge that nobody was listening for can no longer be answered. The browser has committed an error
/// page for it, so nothing is lost by loading the address again.
Task<> HttpAuth::repeatMissedChallenge() {
    co_await tab_->catchUp();
    if (hasAsked_ || !tab_ || !tab_->showsError())
        co_return;
    const cdp::Session page = tab_->session();
    const QString frameId = tab_->id();
    const QString script = chromium::scriptCall(QStringList("load-error"), "batonLoadError");
    const QJsonValue error = co_await chromium::evaluate(page, frameId, script);
    // The error page behind the browser's own dialog is empty.
    const QJsonValue isEmpty = co_await chromium::evaluate(page, frameId, "!document.body?.firstChild");
    if ((isEmpty.toBool() || error == "ERR_INVALID_AUTH_CREDENTIALS") && tab_ && tab_->showsError() &&
        !std::exchange(hasAsked_, true))
        page.send("Page.reload");
}

HttpAuth::~HttpAuth() {
    if (!tab_)
        return;
    declineAll();
    for (const cdp::Session& session : tab_->sessions())
        session.send("Fetch.disable");
}

void HttpAuth::ask(const cdp::Session& session, const QJsonObject& challenge) {
    hasAsked_ = true;
    const QJsonValue asker = challenge[u"authChallenge"];
    const protocol::Prompt prompt{.kind = protocol::PromptKind::Credentials,
                                  .variety = asker[u"source"] == "Proxy" ? "proxy" : "",
                                  .origin = asker[u"origin"].toString(),
                                  .message = asker[u"realm"].toString()};
    const QJsonValue requestId = challenge[u"requestId"];
    prompts_.push_back(
        tab_->prompts().raise(prompt, [this, session, requestId](const protocol::Answer& answer) {
            if (answer.accept)
                emit passwordGiven(answer.password);
            return respond(session, requestId, answer);
        }));
}

void HttpAuth::handle(const cdp::Session& session, const cdp::Message& event) {
    if (event.method() == u"Fetch.requestPaused") {
        session.send("Fetch.continueRequest", {{"requestId", event.params().value(u"requestId")}});
    } else if (event.method() == u"Fetch.authRequired") {
        ask(session, event.params());
    } else if (event.method() == u"Page.frameNavigated" &&
               event.params().value(u"frame")[u"id"] == tab_->id()) {
        declineAll();
        // This load may have begun before the operator came.
        tasks_.start(ignoringFailure(repeatMissedChallenge()));
    }
}

void HttpAuth::declineAll() {
    for (const int prompt : std::exchange(prompts_, {}))
        TaskScope::of(*tab_).start(ignoringFailure(tab_->prompts().answer({.prompt = prompt})));
}

} // namespace baton::assist
