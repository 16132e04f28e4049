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
    if (browser_ || !session_ || !session_->browser())
        return;
    browser_ = session_->browser();
    tabs_ = makeLater<browser::ContextTabs>(*browser_, contextId_, targetId_);
    connect(tabs_.get(), &browser::ContextTabs::added, this, &Control::equip);
    connect(tabs_.get(), &browser::ContextTabs::changed, this, &Control::readUrl);
    connect(tabs_.get(), &browser::ContextTabs::homeChanged, this, &Control::followHome);
    connect(tabs_.get(), &browser::ContextTabs::frontChanged, this, [this] {
        if (tab())
            emit tabChanged();
    });
    if (admitted_)
        admit();
    followHome();
    if (tab())
        emit tabChanged();
}

void Control::admit() {
    admitted_ = true;
    if (!tab())
        return;
    for (browser::Tab* each : tabs_->all())
        equip(each);
    detach(tab()->keepAwake());
}

void Control::releaseInput() {
    if (tabs_)
        for (browser::Tab* each : tabs_->all())
            each->input().apply(protocol::ReleaseAll());
}

Task<> Control::handBack(bool emptySecrets) {
    const QPointer self(this);
    releaseInput();
    // The agent has a connection of its own, and could otherwise read a field before its last letter.
    if (tab())
        co_await waitAtMost(inputTime, tab()->input().drained());
    if (!self || !tab() || !admitted_ || !emptySecrets)
        co_return;
    std::vector<Task<>> tasks;
    for (browser::Tab* each : tabs_->all())
        tasks.push_back(each->unblock());
    co_await allSettled(std::exchange(tasks, {}));
    if (!self)
        co_return;
    for (const auto& [id, secrets] : secrets_)
        tasks.push_back(secrets->empty());
    co_await waitAtMost(emptyingTime, allSettled(std::move(tasks)));
}

Task<vault::StorageState> Control::captureState() {
    // A condition can come true before the page's scripts have stored their tokens.
    const QPointer self(this);
    if (home())
        co_await waitAtMost(loadingTime, home()->loaded());
    if (!self || !home())
        throw Error(ErrorCode::BrowserUnreachable, "The page is gone.");
    co_return co_await browser::captureState(browser_, home());
}

void Control::finish() {
    emit finished();
    watch_.reset();
    tabs_.reset();
    session_.clear();
    secrets_.clear();
    use_.reset();
    browser_.reset();
}

void Control::followHome() {
    if (!home())
        return emit contextGone();
    if (resumeOn_) {
        watch_ = makeLater<browser::ConditionWatch>(*home(), *resumeOn_, isSignIn_);
        // Queued, because ending a takeover from inside a tab's signal could pull the tab away.
        connect(watch_.get(), &browser::ConditionWatch::met, this, &Control::conditionMet,
                Qt::QueuedConnection);
    }
    url_ = home()->url();
    emit navigated();
}

void Control::equip(browser::Tab* tab) {
    if (admitted_ && !secrets_.contains(tab->id()))
        secrets_.emplace(tab->id(), std::make_unique<browser::SecretFields>(*tab));
}

void Control::readUrl() {
    if (home() && std::exchange(url_, home()->url()) != home()->url())
        emit navigated();
}

} // namespace baton::broker
