#pragma once

#include "ui/queue/ChatView.h"
#include "ui/queue/Desk.h"

#include <QLineEdit>
#include <QListWidget>

namespace baton::ui {

/// The selected request's chat, and the steps that have been recorded.
class ActivityPanel : public QWidget {
    Q_OBJECT

public:
    explicit ActivityPanel(Desk& desk);

private:
    void refresh();
    void add(const protocol::Activity& activity);
    void showChat(bool chat);
    Task<> send();

    Desk& desk_;
    QString shownId_;
    int messages_ = 0;
    QPushButton* chatTab_ = makeButton("chatTab", {}, "tab");
    QPushButton* actionsTab_ = makeButton("actionsTab", tr("Actions"), "tab");
    ChatView* chat_ = new ChatView;
    QListWidget* actions_ = new QListWidget;
    QLineEdit* message_ = new QLineEdit;
};

} // namespace baton::ui
