#include "ui/widgets/Tone.h"

#include <QStyle>
#include <QVariant>
#include <QWidget>

namespace baton::ui {

void setTone(QWidget* widget, Tone tone) {
    if (widget->property("tone") == nameOf(tone))
        return;
    widget->setProperty("tone", nameOf(tone));
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

} // namespace baton::ui
