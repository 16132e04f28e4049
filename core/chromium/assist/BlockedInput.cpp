#include "core/chromium/assist/BlockedInput.h"

#include "core/chromium/browser/Browser.h"
#include "core/chromium/browser/NativeDialogs.h"

#include <QJsonArray>
#include <QScopeGuard>

#include <array>

namespace baton::assist {
namespace {

/// questions.js reports input at most this often.
constexpr Duration reportingInterval = 1s;
constexpr Duration hearingTime = 500ms;
// A dialog takes a moment to open.
constexpr int looksForKeyDialog = 12;

} // namespace

BlockedInput::BlockedInput(chromium::Browser& browser, chromium::Tab& tab, PageScript& script,
                           Notices& notices)
    : browser_(browser), tab_(&tab), script_(script), notices_(notices) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& /*frame*/, const QString& topic) {
                if (topic != u"input")
                    return;
                sinceHeard_.start();
                notices_.withdraw(Notices::Topic::Dialog);
                notices_.withdraw(Notices::Topic::StuckDialog);
            });
    connect(&tab.input(), &chromium::PageInput::gestured, this, [this] {
        if (!isChecking_)
            tasks_.start(ignoringFailure(checkGesture()));
    });
    tasks_.start(ignoringFailure(checkForEarlyKeyRequest()));
}

/// A request that only offers passkeys among a field's suggestions is pending too, but it has no dialog.
Task<> BlockedInput::checkForEarlyKeyRequest() {
    co_await script_.ready();
    for (int look = 0; look < looksForKeyDialog; ++look) {
        const QList<QJsonValue> pending = co_await script_.callEverywhere("hasKeyRequest");
        // A frame that is too busy to answer is asked again.
        if (pending.count(false) == pending.size())
            co_return;
        if (pending.contains(true)) {
            const bool blocked = co_await isBlocked();
            if (blocked)
                co_return co_await endKeyRequest(pending.first().toBool());
        }
        co_await sleepFor(reportingInterval);
    }
}

Task<> BlockedInput::checkGesture() {
    isChecking_ = true;
    const auto ending = qScopeGuard([this] { isChecking_ = false; });
    QElapsedTimer sinceGesture;
    sinceGesture.start();
    const auto wasHeard = [&] {
        return sinceHeard_.isValid() &&
               Duration(sinceHeard_.elapsed() - sinceGesture.elapsed()) <= reportingInterval;
    };
    co_await sleepFor(hearingTime);
    if (wasHeard() || !tab_)
        co_return;
    // A page that is merely slow has made its report by the end of these two.
    co_await tab_->input().drained();
    const QList<QJsonValue> pending = co_await script_.callEverywhere("hasKeyRequest");
    if (wasHeard())
        co_return;
    const bool blocked = co_await isBlocked();
    if (blocked && pending.contains(true))
        co_await endKeyRequest(pending.first().toBool());
    else if (blocked)
        notices_.show(Notices::Topic::Dialog,
                      {.explanation = Message("The browser has opened a dialog of its own, which Baton "
                                              "cannot show. The page takes no input until it is closed."),
                       .remedy = Message("Cancel that dialog")},
                      [this] { return cancelDialog(); });
}

/// It looks twice, because a page also drops input for a moment when it navigates.
Task<bool> BlockedInput::isBlocked() {
    const std::array rests{Duration(), hearingTime};
    for (const Duration rest : rests) {
        co_await sleepFor(rest);
        if (!tab_)
            co_return false;
        const bool ignores = co_await chromium::ignoresInput(tab_);
        if (!ignores)
            co_return false;
    }
    co_return !tab_.isNull();
}

/// The browser does not give out a pending request's challenge, so the page must ask again.
Task<> BlockedInput::endKeyRequest(bool isInMainFrame) {
    const cdp::Session page = tab_->session();
    const QList<QJsonValue> untouched = co_await script_.callEverywhere("isUntouched");
    const QJsonObject history = co_await page.call("Page.getNavigationHistory");
    const QJsonValue entry = history[u"entries"][history[u"currentIndex"].toInt()];
    // Such a page asked by itself as it loaded, and has nothing to lose.
    if (isInMainFrame && !untouched.isEmpty() && untouched.count(true) == untouched.size() &&
        entry[u"transitionType"] != "form_submit") {
        page.send("Page.reload");
        co_return;
    }
    // This comes first, so that the prompt of a page that asks again at once is the newer one.
    notices_.offerReload(Notices::Topic::KeyRequest,
                         "The page asked for a security key before Baton could pass that on to you, so Baton "
                         "has cancelled the request. Start it again in the page.");
    co_await script_.callEverywhere("endKeyRequest");
}

Task<> BlockedInput::cancelDialog() {
    const bool wasCancelled = co_await chromium::cancelNativeDialog(&browser_, tab_->id());
    bool blocked = !wasCancelled;
    if (wasCancelled)
        blocked = co_await isBlocked();
    if (blocked)
        notices_.show(Notices::Topic::StuckDialog,
                      {.explanation = Message("Baton could not close the browser's dialog. Loading the page "
                                              "anew closes it, but loses what was entered in the page."),
                       .remedy = Message("Reload the page")},
                      [this] { return leaveAndReturn(); });
}

/// The browser closes a tab's dialogs only when the tab goes to another site.
Task<> BlockedInput::leaveAndReturn() {
    co_await tab_->navigate(protocol::Direction::Url, "about:blank");
    if (tab_)
        co_await tab_->navigate(protocol::Direction::Back, QString());
}

} // namespace baton::assist
