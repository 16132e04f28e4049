#include "core/chromium/assist/Refusals.h"

#include "core/chromium/browser/Browser.h"
#include "core/chromium/browser/NativeDialogs.h"
#include "core/chromium/browser/NavigationAttempts.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

#include <QScopeGuard>

#include <algorithm>

namespace baton::assist {
namespace {

using chromium::NavigationAttempts;
using Topic = Notices::Topic;

/// How long a secure site may take before the browser's certificate chooser becomes a likely cause.
constexpr Duration chooserSuspicion = 5s;

Message refusalOfFeature(const QString& feature) {
    if (feature == u"screen")
        return "The page asked to share a screen. Baton has refused, because that would be the screen of the "
               "browser's machine.";
    if (feature == u"payment")
        return "The page asked for the browser's payment dialog, which Baton cannot show. Choose another way "
               "to pay.";
    return "The page asked for a USB, Bluetooth or serial device. Baton has refused, because it cannot pass "
           "on the devices of your computer.";
}

Task<> openPopup(cdp::Session session, QJsonObject popup) {
    const QJsonObject tree = co_await session.call("Page.getFrameTree");
    const QJsonValue world =
        co_await chromium::worldOf(session, tree[u"frameTree"][u"frame"][u"id"].toString());
    const QString opening =
        chromium::scriptCall({}, "(({ url, windowName }) => void open(url, windowName))", popup);
    co_await session.call("Runtime.evaluate", json::object("expression", chromium::ownScript(opening),
                                                           "contextId", world, "userGesture", true));
}

} // namespace

Refusals::Refusals(chromium::Browser& browser, chromium::Tab& tab, PageScript& script, Notices& notices)
    : browser_(browser), tab_(&tab), notices_(notices),
      admission_(NavigationAttempts::of(tab).admitOperator()) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& /*frame*/, const QString& topic, const QJsonObject& body) {
                handleMessage(topic, body);
            });
    connect(&NavigationAttempts::of(tab), &NavigationAttempts::appLinkChanged, this,
            &Refusals::tellOfAppLink);
    connect(&NavigationAttempts::of(tab), &NavigationAttempts::pendingChanged, this,
            &Refusals::timePendingLoad);
    connect(&tab, &chromium::Tab::changed, this, &Refusals::tellOfRefusedCertificate);
    connect(&browser, &chromium::Browser::tabOpened, this,
            [this, contextId = tab.contextId()](const page::Tab* opened) {
                tabsOpened_ += opened->contextId() == contextId ? 1 : 0;
            });
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& session, const cdp::Message& event) {
                if (event.method() == u"Page.windowOpen" && !event.params().value(u"userGesture").toBool() &&
                    !hasToldOfPopup_ && !isCheckingPopup_)
                    tasks_.start(ignoringFailure(checkPopup(session, event.params())));
            });
    connect(&tab, &chromium::Tab::documentGone, this,
            [this](const QString& frameId) { hasToldOfPopup_ = hasToldOfPopup_ && frameId != tab_->id(); });
    pendingLoad_.setSingleShot(true);
    connect(&pendingLoad_, &QTimer::timeout, this, &Refusals::tellOfPendingLoad);
    tellOfAppLink();
    tellOfRefusedCertificate();
    timePendingLoad();
}

void Refusals::handleMessage(const QString& topic, const QJsonObject& body) {
    if (topic == u"app link")
        NavigationAttempts::of(*tab_).noteAppLink(body[u"url"].toString());
    else if (topic == u"refused")
        notices_.show(Topic::Device, {.explanation = refusalOfFeature(body[u"feature"].toString())});
}

void Refusals::tellOfAppLink() {
    const QString link = NavigationAttempts::of(*tab_).appLink();
    if (link.isEmpty())
        return notices_.withdraw(Topic::AppLink);
    notices_.show(Topic::AppLink,
                  {.explanation = Message("The page tried to open a link in an application. If you trust the "
                                          "link, you can copy it and open it on your own computer."),
                   .value = link});
}

/// Without a click, the browser may block a popup, and reports that only in its address bar.
Task<> Refusals::checkPopup(cdp::Session session, QJsonObject popup) {
    const QString url = popup.value(u"url").toString();
    if (webOriginOf(url).isEmpty() || url.size() > limits::url)
        co_return;
    const int before = tabsOpened_;
    isCheckingPopup_ = true;
    const auto ending = qScopeGuard([this] { isCheckingPopup_ = false; });
    // The page answers only when the browser has decided.
    co_await session.call("Page.getFrameTree");
    co_await browser_.catchUp();
    if (tabsOpened_ == before && !std::exchange(hasToldOfPopup_, true))
        notices_.show(
            Topic::Popup,
            {.explanation = Message("The browser has blocked a popup that the page opened without a click."),
             .remedy = Message("Open it"),
             .value = url},
            std::bind_front(openPopup, session, popup));
}

void Refusals::tellOfRefusedCertificate() {
    const protocol::PageState state = tab_->state();
    if (std::exchange(loadError_, state.error) == state.error ||
        !state.error.contains(u"SSL_CLIENT_AUTH_CERT"))
        return;
    const QString site = state.errorSite.isEmpty() ? siteOf(state.url) : state.errorSite;
    Message explanation =
        Message("%1 wants a client certificate, and the browser has none that it accepts.").arg(site);
    if (browser_.isStarted())
        explanation =
            explanation +
            Message("An administrator can add one to the broker's \"client_certificates\" setting.");
    notices_.show(Topic::Certificate, {.explanation = explanation});
}

/// A started browser never shows the chooser. In any other, it cannot be told from a slow site.
void Refusals::timePendingLoad() {
    const NavigationAttempts& attempts = NavigationAttempts::of(*tab_);
    pendingLoad_.stop();
    notices_.withdraw(Topic::PendingLoad);
    if (!browser_.isStarted() && attempts.pendingUrl().startsWith(u"https:"))
        pendingLoad_.start(std::max(chooserSuspicion - attempts.pendingFor(), Duration()));
}

void Refusals::tellOfPendingLoad() {
    if (!tab_)
        return;
    notices_.show(
        Topic::PendingLoad,
        {.origin = webOriginOf(NavigationAttempts::of(*tab_).pendingUrl()),
         .explanation = Message(
             "The site has not loaded yet. It may want a client certificate, for which the browser shows a "
             "chooser that Baton cannot show. If the site is only slow, the button stops its load."),
         .remedy = Message("Go on without a certificate")},
        [this] { return cancelChooser(); });
}

Task<> Refusals::cancelChooser() {
    const cdp::Session page = tab_->session();
    const bool wasCancelled = co_await chromium::cancelNativeDialog(&browser_, tab_->id());
    if (!wasCancelled)
        page.send("Page.stopLoading");
}

} // namespace baton::assist
