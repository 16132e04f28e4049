#include "core/chromium/assist/SitePermissions.h"

#include "core/chromium/browser/Browser.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"

#include <algorithm>

namespace baton::assist {
namespace {

constexpr size_t mostWaitingCalls = 100;
constexpr auto clipboardPermission = "clipboard-read";

/// What to set in the browser for a name of the Permissions API.
std::vector<QJsonObject> descriptorsFor(const QString& name) {
    // All contexts share the browser's clipboard, so the page gets the text in the answer instead.
    if (name == clipboardPermission)
        return {};
    if (name == u"midi")
        return {json::object("name", name), json::object("name", name, "sysex", true)};
    if (name == u"local-network-access")
        return {json::object("name", name), json::object("name", "local-network"),
                json::object("name", "loopback-network")};
    return {json::object("name", name)};
}

} // namespace

SitePermissions::SitePermissions(chromium::Browser& browser, chromium::Tab& tab, PageScript& script,
                                 Notices& notices)
    : browser_(browser), tab_(&tab), contextId_(tab.contextId()), script_(script), notices_(notices) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
                if (topic == u"permission")
                    handle(frame, body);
            });
    connect(&tab, &chromium::Tab::documentGone, this, &SitePermissions::forgetFrame);
}

SitePermissions::~SitePermissions() {
    if (tab_)
        forgetFrame(tab_->id());
}

/// The origin in `body` was read in Baton's own world, where the page cannot change it.
void SitePermissions::handle(const chromium::Frame& frame, const QJsonObject& body) {
    const QString own = webOriginOf(body[u"origin"].toString());
    Request request{.topOrigin = frame.id == tab_->id() ? own : webOriginOf(tab_->url()),
                    .names = body[u"names"].toVariant().toStringList()};
    request.origin = request.names.contains("storage-access") ? own : request.topOrigin;
    const QString key = request.origin + ' ' + request.names.join(' ');
    const Call call{frame, body[u"id"].toInt()};
    if (!open_.contains(key) && !blocked_.contains(key) && needsAnswer(request, body))
        ask(key, request);
    if (call.id == 0)
        return;
    if (const auto open = open_.find(key);
        open != open_.end() && open->second.calls.size() < mostWaitingCalls)
        open->second.calls.push_back(call);
    else
        tasks_.start(ignoringFailure(resume(call, {})));
}

bool SitePermissions::needsAnswer(const Request& request, const QJsonObject& body) const {
    if (request.origin.isEmpty() || request.topOrigin.isEmpty())
        return false;
    const chromium::ContextHistory& history = browser_.historyOf(contextId_);
    const bool wasAnswered = std::ranges::any_of(
        request.names, [&](const QString& name) { return history.hasAnswered(request.origin, name); });
    // In any other browser, a denial is the choice of the person whose profile it is.
    const bool deniesUnasked = browser_.isStarted() || !browser_.hasWindow();
    if (body[u"id"].toInt() == 0)
        return deniesUnasked && !wasAnswered;
    return !body[u"denied"].toBool() || deniesUnasked || wasAnswered;
}

void SitePermissions::ask(const QString& key, const Request& request) {
    protocol::Prompt prompt{.kind = protocol::PromptKind::Permission, .origin = request.origin};
    for (const QString& name : request.names)
        prompt.choices.push_back({.label = name});
    const int number = tab_->prompts().raise(prompt, std::bind_front(&SitePermissions::decide, this, key));
    open_.emplace(key, request).first->second.prompt = number;
}

Task<> SitePermissions::decide(QString key, protocol::Answer answer) {
    const Request request = open_.at(key);
    open_.erase(key);
    if (!answer.accept)
        blocked_.insert(key);
    for (const QString& name : request.names)
        browser_.historyOf(contextId_).noteAnswer(request.origin, name);

    QJsonObject params = co_await browser_.contextParams(contextId_);
    params.insert("origin", request.topOrigin);
    params.insert("embeddedOrigin", request.origin);
    params.insert("setting", answer.accept ? "granted" : "denied");
    for (const QString& name : request.names) {
        const std::vector<QJsonObject> descriptors = descriptorsFor(name);
        for (const QJsonObject& descriptor : descriptors) {
            params.insert("permission", descriptor);
            // A browser refuses the names that it does not know.
            co_await browser_.root().call("Browser.setPermission", params).settled();
        }
    }
    if (!request.names.contains(clipboardPermission))
        answer.text.clear();
    for (const Call& call : request.calls)
        tasks_.start(ignoringFailure(resume(call, answer)));
    if (answer.accept && request.calls.empty())
        notices_.offerReload(Notices::Topic::Permission,
                             "The browser had already refused this request, and will allow the next one. "
                             "Make the page ask again, or reload it.");
}

Task<> SitePermissions::resume(Call call, protocol::Answer answer) {
    // Some calls need a recent click, and the one that started this call may have expired.
    if (answer.accept) {
        const QJsonValue world = co_await chromium::worldOf(call.frame.session, call.frame.id);
        call.frame.session.send("Runtime.evaluate", json::object("expression", chromium::ownScript("0"),
                                                                 "contextId", world, "userGesture", true));
    }
    co_await script_.send(call.frame, "resume",
                          json::object("id", call.id, "allowed", answer.accept, "text", answer.text));
}

void SitePermissions::forgetFrame(const QString& frameId) {
    const auto isOfFrame = [&](const Call& call) { return call.frame.id == frameId; };
    if (frameId == tab_->id())
        blocked_.clear();
    std::vector<int> obsolete;
    for (auto& [key, request] : open_)
        if (frameId == tab_->id() || (std::erase_if(request.calls, isOfFrame) > 0 && request.calls.empty()))
            obsolete.push_back(request.prompt);
    std::erase_if(open_,
                  [&](const auto& each) { return std::ranges::count(obsolete, each.second.prompt) > 0; });
    for (const int prompt : obsolete)
        tab_->prompts().withdraw(prompt);
}

} // namespace baton::assist
