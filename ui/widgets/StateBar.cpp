#include "ui/widgets/StateBar.h"

#include "ui/widgets/BoxLayout.h"

namespace baton::ui {
namespace {

constexpr int headlineLetters = 19;

} // namespace

StateBar::StateBar(const QList<QWidget*>& actions, const QList<QWidget*>& remarks)
    : actions_(actions + remarks) {
    setObjectName("stateBar");
    headline_->setObjectName("headline");
    headline_->setProperty("look", "strong");
    headline_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    headline_->setMinimumWidth(1);
    headline_->setContentsMargins(0, 0, 2, 0);
    detail_->setObjectName("detail");
    // A fixed height, so that the page below never moves under the pointer.
    setFixedHeight(fontMetrics().height() + 36);
    // The words get what the actions leave, so that they never push one aside.
    auto* words = new QWidget;
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    words->setMinimumWidth(fontMetrics().averageCharWidth() * headlineLetters);
    layOut(words, Qt::Horizontal, {}, 8, QList<QWidget*>{headline_, detail_} + remarks)->setStretch(1, 1);
    layOut(this, Qt::Horizontal, {12, 0, 12, 0}, 8, QList<QWidget*>{words} + actions)->setStretch(0, 1);
    for (QWidget* action : std::as_const(actions_))
        action->hide();
}

void StateBar::present(Tone tone, const QString& headline, const QString& detail,
                       const QList<QWidget*>& offered) {
    for (QWidget* part : QList<QWidget*>{this, headline_, detail_})
        setTone(part, tone);
    if (headline != headline_->text()) {
        headline_->setText(headline);
        headline_->setToolTip(plainTooltip(headline));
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
