#include "ui/queue/ControlBar.h"

#include "ui/queue/Countdown.h"

#include <QEvent>

namespace baton::ui {

namespace {

constexpr int longestName = 24;

} // namespace

ControlBar::ControlBar() {
    layOut(this, Qt::Vertical, {}, 0, {bar_});
    confirm_->installEventFilter(this);
    putBack_->setToolTip(tr("Leave it in the queue for someone else"));
    connect(take_, &QPushButton::clicked, this, &ControlBar::take);
    connect(extend_, &QPushButton::clicked, this, &ControlBar::extend);
    connect(putBack_, &QPushButton::clicked, this, &ControlBar::putBack);
    watchers_->setObjectName("watchers");
    watchers_->setMinimumWidth(16);
    connect(recall_, &QPushButton::clicked, this, &ControlBar::recall);
    connect(cancel_, &QPushButton::clicked, this, &ControlBar::askToCancel);
    connect(decline_, &QPushButton::clicked, this, &ControlBar::askToCancel);
    connect(confirm_, &QPushButton::clicked, this, &ControlBar::confirmCancel);
    connect(carryOn_, &QPushButton::clicked, this, &ControlBar::carryOn);
    connect(return_, &QPushButton::clicked, this, &ControlBar::returnControl);
}

bool ControlBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    // The button that confirms appears where Cancel was, so a double click there must not press both.
    return event->type() == QEvent::MouseButtonDblClick;
}

void ControlBar::present(const State& state) {
    const protocol::TakeoverView& takeover = state.takeover;
    const QString agent = takeover.paused            ? tr("The agent is paused.")
                          : takeover.startedByPerson ? tr("The agent was not asked, and may still act.")
                                                     : tr("The agent is asked to wait.");
    QList<QWidget*> working{extend_, putBack_, cancel_, return_};
    if (!state.watchers.isEmpty())
        working << watchers_;
    watchers_->setText(
        state.watchers.size() == 1
            ? tr("◉ %1 is watching").arg(state.watchers.first().left(longestName))
            : tr("◉ %n people are watching", nullptr, static_cast<int>(state.watchers.size())));
    watchers_->setToolTip(plainTooltip(state.watchers.join('\n')));
    take_->setEnabled(!state.holdingAnother);

    if (!state.connected)
        bar_->present(Tone::Warning, tr("Reconnecting…"), tr("Nothing reaches the page until then."), {});
    else if (state.confirmingCancel)
        bar_->present(Tone::Danger, tr("Cancel this takeover?"), tr("The agent will hear that it failed."),
                      {confirm_, carryOn_});
    else if (takeover.mine && state.left <= warningTime)
        bar_->present(Tone::Warning, tr("You are in control"),
                      tr("%1 left. Work in the page, or add time.").arg(countdown(state.left)), working);
    else if (takeover.mine)
        bar_->present(Tone::Good, tr("You are in control"), agent, working);
    else if (takeover.status == Status::Active)
        bar_->present(Tone::Plain, tr("%1 is in control").arg(takeover.operatorName),
                      tr("You are only watching."),
                      state.supervises ? QList<QWidget*>{recall_} : QList<QWidget*>());
    else
        bar_->present(
            Tone::Plain, tr("Waiting for an operator"),
            state.holdingAnother
                ? tr("You hold another request. %1 goes back to it.").arg(keyName(Shortcut::TakeNext))
                : agent,
            {extend_, decline_, take_});
}

} // namespace baton::ui
