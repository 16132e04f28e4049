#pragma once

#include "ui/theme/Widgets.h"

#include <QFrame>

namespace baton::ui {

/// The bar above a live page. It says who is in control, in words and in colour, and holds the actions.
class StateBar : public QFrame {
public:
    explicit StateBar(const QList<QWidget*>& actions);

    /// Shows these actions, and hides the rest.
    void present(Tone tone, const QString& headline, const QString& detail, const QList<QWidget*>& offered);

private:
    QLabel* headline_ = makeLabel({}, "strong");
    QLabel* detail_ = new ElidedLabel;
    QList<QWidget*> actions_;
};

} // namespace baton::ui
