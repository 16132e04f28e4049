#include "core/chromium/assist/PageWorldScript.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

namespace baton::assist {
namespace {

Task<> removeOnceAdded(cdp::Session session, cdp::Answer installing, QString farewell) {
    const QJsonObject script = co_await installing;
    session.send("Page.removeScriptToEvaluateOnNewDocument", script);
    if (!farewell.isEmpty())
        co_await chromium::evaluateInEveryFrame(std::vector(1, session), farewell);
}

} // namespace

// The script is wrapped in a block, so that its names stay out of the page's global scope.
PageWorldScript::PageWorldScript(chromium::Tab& tab, const QStringList& scripts, const QString& function,
                                 const QString& channel)
    : tab_(&tab), channel_(channel),
      source_('{' + chromium::scriptCall(scripts, function, json::object("name", channel)) + '}') {
    for (const cdp::Session& session : tab.sessions())
        install(session);
    connect(&tab, &chromium::Tab::frameAttached, this, &PageWorldScript::install);
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& session, const cdp::Message& event) {
                // A page restored from the back/forward cache does not count as a new document, and it
                // removed the stand-ins when it was hidden.
                if (event.method() == u"Page.frameNavigated" &&
                    event.params().value(u"type") == "BackForwardCacheRestore")
                    uninstall(session, add(session), {});
            });
}

PageWorldScript::~PageWorldScript() {
    // A page that was busy runs the script late, when no part is left to tell it to go.
    const QString farewell = chromium::scriptCall(
        {},
        "(({ name }) => ['end', 'leaving'].forEach((type) => dispatchEvent(new Event(`${name}-${type}`))))",
        json::object("name", channel_));
    for (const auto& [session, script] : installed_)
        uninstall(session, script, farewell);
}

void PageWorldScript::install(const cdp::Session& session) {
    installed_.emplace_back(session, add(session));
}

void PageWorldScript::uninstall(const cdp::Session& session, const cdp::Answer& script,
                                const QString& farewell) const {
    // The tab owns the removal, since that may outlast this object.
    if (tab_)
        TaskScope::of(*tab_).start(ignoringFailure(removeOnceAdded(session, script, farewell)));
}

cdp::Answer PageWorldScript::add(const cdp::Session& session) const {
    return session.send("Page.addScriptToEvaluateOnNewDocument",
                        json::object("source", chromium::ownScript(source_), "runImmediately", true));
}

} // namespace baton::assist
