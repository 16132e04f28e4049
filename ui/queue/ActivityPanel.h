#pragma once

#include "core/async/Task.h"
#include "core/client/Api.h"
#include "ui/queue/ChatView.h"
#include "ui/queue/OperatorState.h"
#include "ui/queue/StepList.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Labels.h"

#include <QLineEdit>

namespace baton::ui {

/// The selected request's chat, and what has been recorded of it.
class ActivityPanel : public QWidget {
    Q_OBJECT

public:
    explicit ActivityPanel(OperatorState& operatorState);

private:
    void refresh();
    void add(const protocol::Activity& activity);
    void showChat(bool chat);
    void forget();
    Task<> send();
    void askToErase();
    Task<> erase(QString path);

    OperatorState& operatorState_;
    QString shownId_;
    int messages_ = 0;
    int pictures_ = 0;
    /// Made on first use, because it loads the TLS libraries.
    std::optional<client::Api> api_;
    QPushButton* chatTab_ = makeButton("chatTab", {}, "tab");
    QPushButton* actionsTab_ = makeButton("actionsTab", tr("Actions"), "tab");
    ChatView* chat_ = new ChatView;
    StepList* actions_ = new StepList;
    QLabel* advice_ = makeLabel(tr("Tick a step to keep its value."), "quiet");
    QLabel* kept_ = makeLabel({}, "quiet");
    QPushButton* erase_ = makeButton("eraseRecording", tr("Erase the recording…"));
    QLineEdit* message_ = new QLineEdit;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
