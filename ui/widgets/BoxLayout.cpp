#include "ui/widgets/BoxLayout.h"

namespace baton::ui {

QBoxLayout* layOut(QWidget* parent, Qt::Orientation orientation, QMargins margins, int spacing,
                   const QList<QWidget*>& widgets) {
    auto* layout = new QBoxLayout(
        orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, parent);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
    return layout;
}

} // namespace baton::ui
