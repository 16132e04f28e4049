#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace baton::ui {

/// Lays widgets out in `parent`. A null stands for a stretch.
QBoxLayout* layOut(QWidget* parent, Qt::Orientation orientation, QMargins margins, int spacing,
                   const QList<QWidget*>& widgets);

} // namespace baton::ui
