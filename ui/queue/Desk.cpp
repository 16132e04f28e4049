#include "ui/queue/Desk.h"

#include "ui/queue/Outcome.h"
#include "ui/theme/Progress.h"

namespace baton::ui {

Desk::Desk(client::Mirror& mirror) : mirror_(mirror), model_(mirror) {
    connect(&mirror, &client::Mirror::takeoverChanged, this, &Desk::follow);
    connect(&mirror, &client::Mirror::replaced, this, &Desk::resynchronise);
    connect(&mirror.link(), &client::BrokerLink::connectionChanged, this, [this] {
        // Or the end of a password would reach the page without its middle.
        if (isHolding() && !mirror_.link().isConnected())
            droppingKeys_ = true;
        emit changed();
    });
}

void Desk::select(const QString& id) {
    if (std::exchange(selectedId_, id) != id)
        confirmingCancel_ = false;
    emit changed();
}

void Desk::setFilter(const QString& text) {
    model_.setFilter(text);
    keepSelection();
}

void Desk::take(const QString& id) {
    if (isHolding() && id != heldId_)
        return emit notice(Tone::Plain, tr("You already have a request. Return it or put it back first."));
    const bool isNew = !isHolding();
    hold(id);
    if (isNew)
        performTake(id);
}

void Desk::takeNext() {
    acceptKeys();
    wantsNext_ = returning_;
    if (returning_)
        return;
    if (const QString id = isHolding() ? heldId_ : model_.nextWaiting(); !id.isEmpty())
        take(id);
    else
        emit notice(Tone::Plain, mirror_.waitingCount() == 0 ? tr("No request is waiting.")
                                                             : tr("No waiting request matches the filter."));
}

void Desk::extend() {
    perform(protocol::Extend{selectedId_});
}

void Desk::putBack() {
    puttingBack_ = true;
    model_.notePutBack(heldId_);
    perform(protocol::PutBack{{heldId_}});
}

void Desk::saveAs(const QString& name) {
    if (const auto* held = mirror_.held(); held && held->saveAs != name && !returning_)
        perform(protocol::SaveAs{heldId_, name});
}

Task<> Desk::returnControl(QString note, QString loginName) {
    if (std::exchange(returning_, true))
        co_return;
    const protocol::Complete command{heldId_, note, loginName};
    const QPointer self(this);
    const Work waiting(tr("Returning control…"));
    const bool returned = co_await perform(command);
    if (!self)
        co_return;
    returning_ = false;
    if (std::exchange(wantsNext_, false) && returned)
        takeNext();
}

Task<> Desk::submitCode(QString code) {
    const protocol::SubmitCode command{selectedId_, code};
    const QPointer self(this);
    submitting_ = true;
    co_await perform(command);
    if (self)
        submitting_ = false;
}

void Desk::markRead() {
    if (!selected())
        return;
    model_.markRead(*selected());
    emit changed();
}

void Desk::askToCancel() {
    confirmingCancel_ = true;
    emit changed();
}

void Desk::confirmCancel() {
    perform(protocol::Cancel{{selectedId_}});
    carryOn();
}

void Desk::carryOn() {
    if (std::exchange(confirmingCancel_, false))
        emit changed();
}

void Desk::hold(const QString& id) {
    heldId_ = id;
    puttingBack_ = false;
    acceptKeys();
    select(id);
    emit pageWanted();
}

void Desk::release(const QString& why, bool expected, Tone tone) {
    heldId_.clear();
    heldPage_.clear();
    confirmingCancel_ = false;

    if (expected)
        emit notice(tone, why);
    else
        dropKeys(why, tone);
    keepSelection();
    emit released();
}

void Desk::follow(const protocol::TakeoverView& takeover) {
    if (takeover.mine) {
        const QString lastPage = std::exchange(heldPage_, takeover.page);
        if (heldId_ != takeover.id) {
            hold(takeover.id);
        } else if (!lastPage.isEmpty() && lastPage != takeover.page && takeover.lostPage) {
            // No news for an operator who has just finished in a popup.
            droppingKeys_ = true;
            unsaid_ = tr("The tab has closed, and this is another one.");
        }
    } else if (takeover.id == heldId_ && !heldPage_.isEmpty()) {
        // Somebody else can complete it too: at the browser's own window, or by a challenge's link.
        const bool byOther = takeover.status == Status::Completed && !returning_ && !submitting_;
        const bool expected =
            takeover.resumedBy ? takeover.resumedBy == ResumedBy::Human && !byOther : puttingBack_;
        const bool wentWell =
            takeover.saveError.isEmpty() && (expected || (byOther && takeover.resumedBy != ResumedBy::Api));
        return release(describeOutcome(takeover) + describeSaving(takeover), expected,
                       wentWell ? Tone::Plain : Tone::Warning);
    } else if (takeover.id == selectedId_ && !isOpen(takeover.status)) {
        emit notice(Tone::Plain, describeOutcome(takeover));
    }
    keepSelection();
}

void Desk::resynchronise() {
    if (const auto* held = mirror_.held()) {
        heldId_ = held->id;
        heldPage_ = held->page;
        dropKeys(tr("Connected again, and still in control."));
    } else if (isHolding()) {
        const auto* lost = mirror_.takeover(heldId_);
        return release(lost ? describeOutcome(*lost) : tr("Your request ended while the console was away."),
                       false);
    }
    keepSelection();
}

void Desk::keepSelection() {
    select(model_.indexOf(selectedId_).isValid() ? selectedId_ : model_.first());
}

void Desk::noteLostText() {
    lostText_ = true;
    if (!unsaid_.isEmpty())
        dropKeys(QString(unsaid_));
}

void Desk::dropKeys(const QString& why, Tone tone) {
    droppingKeys_ = true;
    unsaid_.clear();
    emit notice(tone,
                why + ' ' +
                    tr("Keys are ignored until you press %1 or click.").arg(keyName(Shortcut::TakeNext)));
}

Task<bool> Desk::perform(protocol::Command command) {
    const QPointer self(this);
    try {
        co_await mirror_.link().call(command);
        co_return !self.isNull();
    } catch (const Error& error) {
        if (self)
            emit notice(Tone::Danger, error.forPerson());
    }
    co_return false;
}

Task<> Desk::performTake(QString id) {
    const QPointer self(this);
    const protocol::Take command{{id}};
    try {
        co_await mirror_.link().call(command);
    } catch (const Error& error) {
        if (self && heldId_ == id)
            release(error.forPerson(), false);
    }
}

} // namespace baton::ui
