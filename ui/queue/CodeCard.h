#pragma once

#include "ui/queue/OperatorState.h"

#include <QFrame>
#include <QLineEdit>

namespace baton::ui {

/// Above the page of a challenge: what is asked, which site gets it, and where to answer.
class CodeCard : public QFrame {
    Q_OBJECT

public:
    explicit CodeCard(OperatorState& desk);

    bool hasCode() const { return isVisible() && !code_->text().isEmpty(); }
    Task<> submit();

private:
    void refresh();
    Task<> copyLink();

    OperatorState& desk_;
    QString shownId_;
    bool sending_ = false;
    QLabel* prompt_ = new ElidedLabel;
    QLabel* origin_ = makeLabel();
    QLineEdit* code_ = new QLineEdit;
    QPushButton* send_ = makeButton("sendCode", tr("Send the code"), "primary", tr("Enter"));
    QPushButton* approved_ = makeButton("approved", tr("I approved it"), "primary");
    QPushButton* link_ = makeButton("copyLink", tr("Copy link"));
};

} // namespace baton::ui
