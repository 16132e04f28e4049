#include "ui/prompts/KeyPanel.h"

#include "core/net/Urls.h"
#include "core/webauthn/Rules.h"

namespace baton::ui {

using fido::Problem;

KeyPanel::KeyPanel(protocol::KeyRequest request, fido::Keys& keys, bool interactive, QWidget* parent)
    : PageCard(headlineOf(request), interactive, parent), request_(std::move(request)), keys_(keys) {
    QStringList about(tr("The page at %1 asks.").arg(request_.origin));
    if (!request_.topOrigin.isEmpty())
        about << tr("It is a frame inside %1.").arg(request_.topOrigin);
    if (request_.creates)
        about << tr("The account is “%1”.").arg(request_.userName.simplified().left(80));
    if (request_.attests)
        about << tr("The site will learn the key's make and model.");
    QLabel* message = makeLabel(about.join(' '), "quiet");
    message->setObjectName("promptMessage");
    message->setWordWrap(true);
    state_->setObjectName("keyState");
    state_->setWordWrap(true);
    state_->setText(request_.creates ? tr("Go on only if you mean to add your own key to this account.")
                                     : tr("Go on only if the agent should be signed in there as you."));
    pin_->setObjectName("keyPin");
    pin_->setEchoMode(QLineEdit::Password);
    pin_->setAccessibleName(tr("The key's PIN"));
    pin_->setPlaceholderText(pin_->accessibleName());
    accounts_->setObjectName("choices");
    accounts_->setAccessibleName(tr("Accounts"));
    accounts_->setFixedHeight(120);
    connect(accounts_, &QListWidget::itemDoubleClicked, this, [this] { answer(true); });
    accept_->setText(tr("Use my key"));
    fill({message, state_, pin_, accounts_});
    offer({accept_, decline_});
}

void KeyPanel::start() {
    tasks_.start(checkRequest());
}

Task<> KeyPanel::checkRequest() {
    const bool hasKey = co_await keys_.anyPluggedIn();
    const QString site = siteOf(request_.origin);
    if (webauthn::refusalOf(request_))
        decline(tr("%1 asked for the security key of %2, which it may not use.").arg(site, request_.rpId));
    else if (!hasKey)
        decline(tr("%1 asked for a security key, and none is plugged in. Plug one in and try again in the "
                   "page, or choose another way there.")
                    .arg(site));
}

void KeyPanel::answer(bool accept) {
    if (!accept)
        emit answered({});
    else if (!last_.accounts.empty())
        emit answered(
            {.accept = true, .key = last_.accounts.at(std::max(accounts_->currentRow(), 0)).result});
    else if (pin_->isHidden() || !pin_->text().isEmpty())
        tasks_.start(attempt());
}

Task<> KeyPanel::attempt() {
    const fido::Attempt attempt{request_, pin_->isHidden() ? QString() : last_.device, pin_->text()};
    pin_->setText({});
    say(tr("Touch your key when it blinks."));
    offer({decline_});
    const fido::Outcome outcome = co_await keys_.attempt(attempt);
    present(outcome);
}

void KeyPanel::present(const fido::Outcome& outcome) {
    last_ = outcome;
    if (outcome.accounts.size() == 1)
        return answer(true);
    const bool wantsPin = outcome.problem == Problem::NeedsPin || outcome.problem == Problem::WrongPin;
    const bool isGoingWell = outcome.problem == Problem::None || outcome.problem == Problem::NeedsPin;
    say(describe(outcome), isGoingWell ? Tone::Plain : Tone::Danger);
    for (const fido::Account& account : outcome.accounts)
        accounts_->addItem(account.name.isEmpty() ? tr("Account %1").arg(accounts_->count() + 1)
                                                  : account.name.simplified());
    accounts_->setCurrentRow(0);
    accept_->setText(wantsPin || isGoingWell ? tr("Continue") : tr("Try again"));
    QList<QWidget*> stops{accept_, decline_};
    if (wantsPin || isGoingWell)
        stops.prepend(wantsPin ? static_cast<QWidget*>(pin_) : accounts_);
    offer(stops);
}

void KeyPanel::say(const QString& text, Tone tone) {
    state_->setText(text);
    setTone(state_, tone);
    announce(state_);
}

void KeyPanel::decline(const QString& why) {
    emit declined(why);
    emit answered({});
}

QString KeyPanel::headlineOf(const protocol::KeyRequest& request) {
    return (request.creates ? tr("Register a security key with %1") : tr("Sign in to %1 with a security key"))
        .arg(request.rpId);
}

QString KeyPanel::describe(const fido::Outcome& outcome) {
    switch (outcome.problem) {
    case Problem::None: return tr("Choose an account.");
    case Problem::NoKey: return tr("No key is plugged in.");
    case Problem::NeedsPin: return tr("Enter the key's PIN. It stays on this computer.");
    case Problem::WrongPin:
        return tr("That PIN is wrong. %n tries are left before the key locks.", nullptr, outcome.pinTries);
    case Problem::Paused: return tr("Too many wrong PINs. Unplug the key, and plug it in again.");
    case Problem::Blocked: return tr("The key is locked after too many wrong PINs. Use another.");
    case Problem::Unverified: return tr("The site wants a key that has a PIN. Set one, or use another key.");
    case Problem::NotRegistered: return tr("This key is not registered with the site. Use another.");
    case Problem::Untouched: return tr("The key was not touched in time.");
    case Problem::Unsuitable: return tr("This key cannot do what the site asks. Use another.");
    case Problem::Full: return tr("This key has no room for another account.");
    case Problem::Failed: break;
    }
    return tr("The key failed, with %1. Check that it is plugged in, and that you may use it.")
        .arg(outcome.detail);
}

} // namespace baton::ui
