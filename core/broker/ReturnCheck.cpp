#include "core/broker/ReturnCheck.h"

#include "core/errors/Error.h"
#include "core/chromium/tab/SignInAddress.h"

namespace baton::broker {
namespace {

constexpr Duration inputTime = 1s;
constexpr Duration loadingTime = 5s;
// For a page that draws itself by script once it has loaded.
constexpr Duration showingTime = 1s;

page::Tab* homeOf(const TakeoverPages* page) {
    return page && page->tabs() ? page->tabs()->home() : nullptr;
}

bool showsDialog(const TakeoverPages* page) {
    return homeOf(page) && std::ranges::any_of(page->tabs()->all(), [](page::Tab* tab) {
               return blocksPage(tab->prompts().current().kind);
           });
}

Task<bool> hasUnsentText(QPointer<TakeoverPages> page) {
    if (page && page->tab() && !showsDialog(page))
        co_await waitAtMost(inputTime, page->tab()->input().drained());
    // A page that is in trouble would not answer.
    if (!page || !page->tab() || page->tab()->state().trouble != protocol::Trouble::None)
        co_return false;
    assist::TabAssist* help = page->assistIn(page->tab()->id());
    if (!help)
        co_return false;
    co_return co_await help->hasUnsentText();
}

} // namespace

bool needsProof(const Takeover& takeover) {
    return takeover.request.isSignIn || (takeover.request.resumeOn && !takeover.saveAs.isEmpty());
}

Task<bool> isSignedIn(QPointer<TakeoverPages> page, Condition loggedIn) {
    // Enter may have sent the form only a moment ago.
    if (page && page->tab())
        co_await waitAtMost(inputTime, page->tab()->input().drained());
    if (homeOf(page))
        co_await waitAtMost(loadingTime, homeOf(page)->loaded());
    if (!homeOf(page))
        co_return false;
    const Deferred<bool> holds;
    const auto watch = makeLater<page::ConditionWatch>(*homeOf(page), loggedIn, false);
    QObject::connect(watch.get(), &page::ConditionWatch::met, watch.get(),
                     [holds] { holds.resolve(true); });
    const bool held = co_await holds.resolveAfter(showingTime);
    co_return held && !(homeOf(page) && page::isSignInBelow(loggedIn, homeOf(page)->url()));
}

Task<QStringList> objectionsTo(QPointer<TakeoverPages> page, Takeover takeover) {
    QStringList objections;
    const bool unsent = co_await hasUnsentText(page);
    if (unsent)
        objections << "The text that you typed in the page is not sent.";
    if (showsDialog(page))
        objections << "The page is waiting for an answer to its dialog.";
    if (needsProof(takeover)) {
        const bool signedIn = co_await isSignedIn(page, *takeover.request.resumeOn);
        if (!signedIn && takeover.request.isSignIn)
            objections << "The page does not show that you are signed in, so no login would be saved.";
        else if (!signedIn)
            objections << "The page does not show that you are signed in, so no login would be replaced.";
    }
    co_return objections;
}

void requireLivePage(const TakeoverPages* page) {
    if (const page::Tab* home = homeOf(page); home && home->hasCrashed())
        throw Error(ErrorCode::Conflict, "The agent's tab has crashed, so control cannot be returned.",
                    "Reload it, or cancel the takeover.");
}

} // namespace baton::broker
