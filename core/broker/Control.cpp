#include "core/broker/Control.h"

#include "core/browser/StorageTransfer.h"

namespace baton::broker {
namespace {

constexpr Duration inputTime = 1s;
constexpr Duration emptyingTime = 2s;
constexpr Duration loadingTime = 5s;

} // namespace

Control::Control(Session& session, const Takeover& takeover)
    : session_(&session), use_(session.use()), contextId_(takeover.contextId), targetId_(takeover.targetId),
      resumeOn_(takeover.request.resumeOn), isSignIn_(takeover.request.isSignIn) {
    connect(&session, &Session::adopted, this, &Control::bind);
}

void Control::bind() {
    if (!browser_ && session_)
        browser_ = session_->browser();
    if (!browser_)
        return;

    secrets_.reset();
    const auto tabs = browser_->tabs();
    const auto sibling = std::ranges::find(tabs, contextId_, &browser::Tab::contextId);
    tab_ = browser_->tab(targetId_);
    if (!tab_ && sibling != tabs.end())
        tab_ = *sibling;
    if (!tab_) {
        emit contextGone();
        return;
    }

    connect(tab_, &browser::Tab::closed, this, &Control::bind);
    connect(tab_, &browser::Tab::changed, this, &Control::readUrl);
    if (resumeOn_) {
        watch_ = makeLater<browser::ConditionWatch>(*tab_, *resumeOn_, isSignIn_);
        // Queued, because ending a takeover from inside a tab's signal could pull the tab away.
        connect(watch_.get(), &browser::ConditionWatch::met, this, &Control::conditionMet,
                Qt::QueuedConnection);
    }
    if (admitted_)
        admit();
    readUrl();
    emit tabChanged();
}

void Control::admit() {
    admitted_ = true;
    if (!tab_)
        return;
    if (!secrets_)
        secrets_ = std::make_unique<browser::SecretFields>(*tab_);
    detach(tab_->keepAwake());
}

void Control::releaseInput() {
    if (tab_)
        tab_->input().apply(protocol::ReleaseAll());
}

Task<> Control::handBack(bool emptySecrets) {
    const QPointer self(this);
    releaseInput();
    // The agent has a connection of its own, and could otherwise read a field before its last letter.
    if (tab_)
        co_await waitAtMost(inputTime, tab_->input().drained());
    if (!self || !tab_ || !secrets_ || !emptySecrets)
        co_return;
    co_await tab_->unblock();
    if (self && secrets_)
        co_await waitAtMost(emptyingTime, secrets_->empty());
}

Task<vault::StorageState> Control::captureState() {
    // A condition can come true before the page's scripts have stored their tokens.
    const QPointer self(this);
    if (tab_)
        co_await waitAtMost(loadingTime, tab_->loaded());
    if (!self || !tab_)
        throw Error(ErrorCode::BrowserUnreachable, "The page is gone.");
    co_return co_await browser::captureState(browser_, tab_);
}

void Control::finish() {
    emit finished();
    watch_.reset();
    if (tab_)
        tab_->disconnect(this);
    tab_.clear();
    session_.clear();
    secrets_.reset();
    use_.reset();
    browser_.reset();
}

void Control::readUrl() {
    if (std::exchange(url_, tab_->url()) != tab_->url())
        emit navigated();
}

} // namespace baton::broker
