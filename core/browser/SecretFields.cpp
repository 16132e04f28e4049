#include "core/browser/SecretFields.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/browser/IsolatedWorld.h"

namespace baton::browser {

SecretFields::SecretFields(Tab& tab) {
    for (const cdp::Session& session : tab.sessions())
        install(session);
    connect(&tab, &Tab::frameAttached, this, &SecretFields::install);
}

SecretFields::~SecretFields() {
    for (const Installed& each : installed_)
        detach(remove(each));
}

Task<> SecretFields::empty() {
    std::vector<cdp::Session> sessions;
    std::ranges::transform(installed_, std::back_inserter(sessions), &Installed::session);
    co_await evaluateInEveryFrame(sessions, "globalThis.batonSecretFields?.empty()");
}

void SecretFields::install(const cdp::Session& session) {
    static const QString source = ownScript(readFile(":/scripts/secret-fields.js"));
    const auto params = json::object("source", source, "worldName", worldName, "runImmediately", true);
    installed_.push_back({session, session.send("Page.addScriptToEvaluateOnNewDocument", params)});
}

Task<> SecretFields::remove(Installed installed) {
    const QJsonObject script = co_await installed.script;
    installed.session.send("Page.removeScriptToEvaluateOnNewDocument", script);
    co_await evaluateInEveryFrame(std::vector(1, installed.session), "globalThis.batonSecretFields?.leave()");
}

} // namespace baton::browser
