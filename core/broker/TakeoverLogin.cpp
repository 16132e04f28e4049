#include "core/broker/TakeoverLogin.h"

#include "core/broker/ReturnCheck.h"
#include "core/net/Domains.h"
#include "core/platform/Log.h"

namespace baton::broker {
namespace {

constexpr Duration settlingTime = 5s;

} // namespace

TakeoverLogin::TakeoverLogin(TakeoverPages& pages, LoginCopies& copies, const Takeover& takeover)
    : pages_(pages), copies_(copies), contextId_(takeover.contextId) {
    connect(&pages, &TakeoverPages::tabChanged, this, &TakeoverLogin::followTabs);
    connect(&pages, &TakeoverPages::navigated, this, &TakeoverLogin::followTabs);
}

void TakeoverLogin::review(const Takeover& takeover) {
    if (const ContextLogins::Ptr logins = copies_.find(contextId_);
        logins && !hold_ && !takeover.saveAs.isEmpty())
        hold_ = logins->hold();
    isWanted_ = isWanted_ || !takeover.saveAs.isEmpty() || takeover.state.takenAt;
    if (!trail_)
        followTabs();
}

void TakeoverLogin::followTabs() {
    page::Tab* home = pages_.home();
    if (!home || !isWanted_)
        return;
    if (!trail_) {
        trail_ = pages_.browser()->makeSiteTrail(contextId_);
        connect(
            trail_.get(), &page::SiteTrail::grew, this, [this] { emit sitesMet(sites()); },
            Qt::QueuedConnection);
    }
    // A popup that closes hands over to its opener. Any other tab that takes its place has no part in the
    // sign-in.
    if (homeId_.isEmpty() || home->id() == homeOpenerId_ || (home->id() == homeId_ && home != home_)) {
        home_ = home;
        homeId_ = home->id();
        homeOpenerId_ = home->openerId();
        trail_->follow(*home);
        trail_->noteShown(*home);
    }
    if (pages_.tab() && pages_.tab() != home)
        trail_->noteShown(*pages_.tab());
}

Task<Takeover> TakeoverLogin::verify(Takeover ended) {
    if (!needsProof(ended) || ended.state.status != Status::Completed ||
        ended.state.resumedBy == ResumedBy::Signal)
        co_return ended;
    const bool signedIn = co_await isSignedIn(&pages_, *ended.request.resumeOn);
    isUnproven_ = !signedIn;
    ended.saveMayReplace = ended.saveMayReplace && signedIn;
    ended.notSignedIn = ended.request.isSignIn && !signedIn;
    if (ended.notSignedIn)
        ended.state.status = Status::Cancelled;
    co_return ended;
}

Task<Message> TakeoverLogin::conclude(Takeover ended) {
    const ContextLogins::Ptr logins = copies_.find(contextId_);
    const bool completed = ended.state.status == Status::Completed;
    if (ended.saveAs.isEmpty()) {
        hold_.reset();
        if (logins && completed)
            co_await waitAtMost(settlingTime, logins->noteCompletedTakeover());
        co_return Message();
    }
    // Whether or not it is saved, the person may have signed in as somebody else.
    if (logins && (completed || ended.notSignedIn || ended.state.takenAt))
        logins->disown(ended.sites + sites(), logins->isProfile(ended.saveAs) ? ended.saveAs : QString());
    try {
        if (completed)
            co_await save(ended);
    } catch (const Error& error) {
        log::warning(error.message());
        if (isUnproven_ && error.code() == ErrorCode::Conflict)
            co_return Message("The page does not show a sign-in.") + error.text();
        co_return error.text();
    }
    co_return Message();
}

Task<> TakeoverLogin::save(Takeover ended) {
    // A condition can come true before the page's scripts have stored their tokens.
    if (pages_.home())
        co_await waitAtMost(settlingTime, pages_.home()->loaded());
    if (!pages_.home())
        throw Error(ErrorCode::BrowserUnreachable, "The page is gone.");

    QStringList kept = joined(ended.sites, sites());
    kept.removeIf([&](const QString& site) { return ended.leftOut.contains(site); });
    const QPointer tab(pages_.home());
    const QString person = QString::fromStdString(ended.state.operatorName);
    const vault::SaveOrder order{.name = ended.saveAs,
                                 .by = person.isEmpty() ? ended.agent : person,
                                 .mayReplace = ended.saveMayReplace};
    const ContextLogins::Ptr logins = co_await copies_.of(ended.sessionKey, pages_.browser(), contextId_);
    co_await logins->save(order, kept, tab, true);
}

} // namespace baton::broker
