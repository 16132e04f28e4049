#include "ui/widgets/EmptyState.h"

#include "ui/widgets/BoxLayout.h"

namespace baton::ui {

EmptyState::EmptyState(const QList<QWidget*>& actions) {
    title_->setObjectName("emptyTitle");
    title_->setAlignment(Qt::AlignCenter);
    advice_->setObjectName("emptyAdvice");
    advice_->setAlignment(Qt::AlignCenter);
    advice_->setWordWrap(true);
    advice_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layOut(actions_, Qt::Horizontal, {0, 8, 0, 0}, 8,
           QList<QWidget*>{nullptr} + actions + QList<QWidget*>{nullptr});
    layOut(this, Qt::Vertical, {48, 24, 48, 64}, 10, {nullptr, title_, advice_, actions_, nullptr});
}

void EmptyState::present(const QString& title, const QString& advice, bool withActions) {
    title_->setText(title);
    advice_->setText(advice);
    actions_->setVisible(withActions);
}

} // namespace baton::ui
