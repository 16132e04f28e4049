#include "ui/theme/StateBar.h"

namespace baton::ui {

StateBar::StateBar(const QList<QWidget*>& actions) : actions_(actions) {
    setObjectName("stateBar");
    headline_->setObjectName("headline");
    detail_->setObjectName("detail");
    // A fixed height, so that the page below never moves under the pointer.
    setFixedHeight(fontMetrics().height() + 36);
    layOut(this, Qt::Horizontal, {12, 0, 12, 0}, 8, QList<QWidget*>{headline_, detail_} + actions)
        ->setStretch(1, 1);
    for (QWidget* action : actions)
        action->hide();
}

void StateBar::present(Tone tone, const QString& headline, const QString& detail,
                       const QList<QWidget*>& offered) {
    for (QWidget* part : QList<QWidget*>{this, headline_, detail_})
        setTone(part, tone);
    if (const QString shown = fontMetrics().elidedText(headline, Qt::ElideMiddle, 300);
        shown != headline_->text()) {
        headline_->setText(shown);
        announce(headline_);
    }
    detail_->setText(detail);
    detail_->setToolTip(plainTooltip(detail));
    // Hiding comes first, or the bar would for a moment need room for both sets, and widen the window.
    for (QWidget* action : actions_)
        if (!offered.contains(action))
            action->hide();
    for (QWidget* action : offered)
        action->show();
}

} // namespace baton::ui
