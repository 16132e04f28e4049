#include "core/chromium/assist/StandIns.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

namespace baton::assist {
namespace {

Task<> removeStandIns(cdp::Session session, cdp::Answer adding) {
    const QJsonObject script = co_await adding;
    session.send("Page.removeScriptToEvaluateOnNewDocument", script);
}

} // namespace

// The block keeps the script's names out of the page's global scope.
StandIns::StandIns(chromium::Tab& tab, const PageScript& script)
    : tab_(&tab),
      source_(chromium::ownScript(
          '{' + chromium::scriptCall({"stand-ins"}, "installStandIns", json::object("name", script.name())) +
          '}')) {
    const auto install = [this](const cdp::Session& session) { installed_.push_back(add(session)); };
    std::ranges::for_each(tab.sessions(), install);
    connect(&tab, &chromium::Tab::frameAttached, this, install);
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& session, const cdp::Message& event) {
                // Such a page is no new document, and its stand-ins went when it was hidden.
                if (event.method() == u"Page.frameNavigated" &&
                    event.params().value(u"type") == "BackForwardCacheRestore")
                    remove(add(session));
            });
}

StandIns::~StandIns() {
    for (const Installed& each : installed_)
        remove(each);
}

StandIns::Installed StandIns::add(const cdp::Session& session) const {
    return {session, session.send("Page.addScriptToEvaluateOnNewDocument",
                                  json::object("source", source_, "runImmediately", true))};
}

void StandIns::remove(const Installed& installed) const {
    if (tab_)
        TaskScope::of(*tab_).start(ignoringFailure(removeStandIns(installed.first, installed.second)));
}

} // namespace baton::assist
