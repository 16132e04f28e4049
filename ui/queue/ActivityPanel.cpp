#include "ui/queue/ActivityPanel.h"

#include "core/base/Limits.h"
#include "ui/queue/StepText.h"
#include "ui/theme/Dates.h"

#include <QPointer>

namespace baton::ui {

ActivityPanel::ActivityPanel(Desk& desk) : desk_(desk) {
    chatTab_->setCheckable(true);
    actionsTab_->setCheckable(true);
    chat_->setObjectName("chat");
    chat_->setAccessibleName(tr("Chat with the agent"));
    chat_->setPlaceholderText(tr("No messages yet."));
    actions_->setObjectName("actions");
    actions_->setAccessibleName(tr("Recorded actions"));
    actions_->setWordWrap(true);
    actions_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    actions_->setSelectionMode(QAbstractItemView::NoSelection);
    message_->setObjectName("message");
    message_->setAccessibleName(tr("Message the agent"));
    message_->setPlaceholderText(tr("Message the agent"));
    message_->setMaxLength(limits::longText);

    auto* tabs = new QWidget;
    layOut(tabs, Qt::Horizontal, {}, 2, {chatTab_, actionsTab_, nullptr});
    layOut(this, Qt::Vertical, {}, 8, {tabs, chat_, actions_, message_});

    connect(chatTab_, &QPushButton::clicked, this, [this] { showChat(true); });
    connect(actionsTab_, &QPushButton::clicked, this, [this] { showChat(false); });
    connect(message_, &QLineEdit::textEdited, &desk_, &Desk::markRead);
    connect(message_, &QLineEdit::returnPressed, this, [this] { send(); });
    connect(&desk_, &Desk::changed, this, &ActivityPanel::refresh);
    connect(&desk_.mirror().link(), &client::BrokerLink::activity, this, &ActivityPanel::add);
    showChat(true);
}

void ActivityPanel::refresh() {
    const protocol::TakeoverView* selected = desk_.selected();
    const QString id = selected ? selected->id : QString();
    if (std::exchange(shownId_, id) != id) {
        messages_ = 0;
        chat_->clear();
        actions_->clear();
        message_->clear();
    }
    const int unread = selected ? desk_.model().unreadIn(*selected) : 0;
    chatTab_->setText(unread > 0 ? tr("Chat ● %1").arg(unread) : tr("Chat"));
}

void ActivityPanel::add(const protocol::Activity& activity) {
    if (activity.takeover != shownId_)
        return;
    for (const ChatMessage& message : activity.messages)
        if (message.number > std::exchange(messages_, std::max(messages_, message.number)))
            chat_->add(message);
    for (const Step& step : activity.steps) {
        const QString text =
            describeMoment(localTimeOf(step.at), Detail::Second) + "  " + describeStep(step.details);
        if (step.number > actions_->count())
            actions_->addItem(text);
        else if (QListWidgetItem* item = actions_->item(step.number - 1))
            item->setText(text);
    }
    if (!activity.steps.empty() && actions_->isVisible())
        actions_->scrollToBottom();
}

void ActivityPanel::showChat(bool chat) {
    chatTab_->setChecked(chat);
    actionsTab_->setChecked(!chat);
    chat_->setVisible(chat);
    message_->setVisible(chat);
    actions_->setVisible(!chat);
    actions_->scrollToBottom();
    if (chat)
        desk_.markRead();
    refresh();
}

Task<> ActivityPanel::send() {
    const QPointer self(this);
    const QString text = message_->text();
    if (text.trimmed().isEmpty())
        co_return;
    message_->clear();
    const bool sent = co_await desk_.say(text);
    if (self && !sent && message_->text().isEmpty())
        message_->setText(text);
}

} // namespace baton::ui
