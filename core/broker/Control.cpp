#include "core/broker/Control.h"

namespace baton::broker {
namespace {

constexpr Duration inputTime = 1s;
constexpr Duration emptyingTime = 2s;

} // namespace

Control::Control(Session& session, QString contextId, QString targetId)
    : session_(&session), use_(session.use()), contextId_(std::move(contextId)),
      targetId_(std::move(targetId)) {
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

void Control::finish() {
    emit finished();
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
