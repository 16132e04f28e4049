#pragma once

#include "ui/widgets/Widgets.h"

#include <QFrame>

namespace baton::ui {

/// The bar above a live page. It says who is in control, in words and in colour, and holds the actions.
class StateBar : public QFrame {
public:
    /// `remarks` share the room of the words, so no action moves when one of them is offered.
    explicit StateBar(const QList<QWidget*>& actions, const QList<QWidget*>& remarks = {});

    /// Shows these actions, and hides the rest.
    void present(Tone tone, const QString& headline, const QString& detail, const QList<QWidget*>& offered);

private:
    QLabel* headline_ = new ElidedLabel;
    QLabel* detail_ = new ElidedLabel;
    QList<QWidget*> actions_;
};

} // namespace baton::ui
