#pragma once

#include "core/async/Task.h"
#include "ui/queue/OperatorState.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Labels.h"

#include <QFrame>
#include <QLineEdit>

namespace baton::ui {

/// Above the page of a challenge: what is asked, which site gets it, and where to answer.
class CodeCard : public QFrame {
    Q_OBJECT

public:
    explicit CodeCard(OperatorState& operatorState);

    bool hasCode() const { return isVisible() && !code_->text().isEmpty(); }
    /// Does nothing while an earlier code is being sent.
    void submit();

private:
    void refresh();
    Task<> sendCode();
    Task<> copyLink();

    OperatorState& operatorState_;
    QString shownId_;
    bool sending_ = false;
    QLabel* prompt_ = new ElidedLabel;
    QLabel* origin_ = makeLabel();
    QLineEdit* code_ = new QLineEdit;
    QPushButton* send_ = makeButton("sendCode", tr("Send the code"), "primary", tr("Enter"));
    QPushButton* approved_ = makeButton("approved", tr("I approved it"), "primary");
    QPushButton* link_ = makeButton("copyLink", tr("Copy link"));

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
