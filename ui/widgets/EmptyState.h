#pragma once

#include "ui/widgets/Labels.h"

namespace baton::ui {

/// What a page shows when it has nothing: why, and what to do next.
class EmptyState : public QWidget {
public:
    explicit EmptyState(const QList<QWidget*>& actions);

    void present(const QString& title, const QString& advice, bool withActions);

private:
    QLabel* title_ = makeLabel({}, "title");
    QLabel* advice_ = makeLabel({}, "quiet");
    QWidget* actions_ = new QWidget;
};

} // namespace baton::ui
