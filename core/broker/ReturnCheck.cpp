#include "core/broker/ReturnCheck.h"

#include "core/page/SignInAddress.h"

namespace baton::broker {
namespace {

constexpr Duration loadingTime = 5s;
// A page may draw itself by script once it has loaded.
constexpr Duration showingTime = 1s;
// A distant or busy browser takes long over each answer, which must not count as the page's time.
constexpr Duration answeringTime = 3s;

bool showsDialog(const TakeoverPages& pages) {
    return pages.home() && std::ranges::any_of(pages.tabs()->all(), [](page::Tab* tab) {
               const protocol::PromptKind kind = tab->prompts().current().kind;
               return blocksPage(kind) || kind == protocol::PromptKind::Permission ||
                      kind == protocol::PromptKind::Account;
           });
}

Task<bool> hasUnsentText(TakeoverPages* pages) {
    if (!showsDialog(*pages))
        co_await pages->inputHandled();
    // A page that hangs or has crashed would not answer.
    const page::Tab* front = pages->tab();
    if (!front || front->state().trouble != protocol::Trouble::None || !pages->assistIn(front->id()))
        co_return false;
    try {
        co_return co_await pages->assistIn(front->id())->hasUnsentText();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Cancelled)
            throw;
    }
    co_return false; // The tab has closed, and its text with it.
}

/// Asks the page directly, and gives it `showingTime` more if the condition does not hold yet.
Task<> askOnce(page::Tab* tab, Condition condition, Deferred<bool> holds) {
    const bool holdsNow = co_await tab->conditions().holds(condition);
    if (holdsNow)
        holds.resolve(true);
    else
        holds.resolveAfter(showingTime);
}

} // namespace

bool needsProof(const Takeover& takeover) {
    return takeover.request.isSignIn || (takeover.request.resumeOn && !takeover.saveAs.isEmpty());
}

Task<bool> isSignedIn(TakeoverPages* pages, Condition loggedIn) {
    // Enter may have sent the form only a moment ago.
    co_await pages->inputHandled();
    if (pages->home())
        co_await waitAtMost(loadingTime, pages->home()->loaded());
    if (!pages->home())
        co_return false;
    const Deferred<bool> holds;
    const auto watch = pages->home()->conditions().watch(loggedIn, page::Steadiness::AtOnce);
    QObject::connect(watch.get(), &page::ConditionWatch::met, watch.get(), [holds] { holds.resolve(true); });
    const Task<> asking = ignoringFailure(askOnce(pages->home(), loggedIn, holds));
    const bool held = co_await holds.resolveAfter(answeringTime);
    co_return held && !(pages->home() && page::isSignInBelow(loggedIn, pages->home()->url()));
}

Task<Message> objectionsTo(TakeoverPages* pages, Takeover takeover) {
    Message objections;
    const bool unsent = co_await hasUnsentText(pages);
    if (unsent)
        objections = Message("The text that you typed in the page is not sent.");
    if (showsDialog(*pages))
        objections = objections + Message("The page is waiting for an answer to its dialog.");
    if (!needsProof(takeover))
        co_return objections;
    const bool signedIn = co_await isSignedIn(pages, *takeover.request.resumeOn);
    if (signedIn)
        co_return objections;
    if (takeover.request.isSignIn)
        co_return objections +
            Message("The page does not show that you are signed in, so no login would be saved.");
    co_return objections +
        Message("The page does not show that you are signed in, so no login would be replaced.");
}

void requireLivePage(const TakeoverPages& pages) {
    if (pages.home() && pages.home()->hasCrashed())
        throw Error(ErrorCode::Conflict, "The agent's tab has crashed, so control cannot be returned.",
                    "Reload it, or cancel the takeover.");
}

} // namespace baton::broker
