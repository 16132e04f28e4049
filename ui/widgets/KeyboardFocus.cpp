#include "ui/widgets/KeyboardFocus.h"

#include <QVariant>

namespace baton::ui {

void setMainControl(QWidget* page, QWidget* control) {
    page->setProperty("mainControl", QVariant::fromValue(control));
}

QWidget* mainControlOf(const QWidget* page) {
    return page->property("mainControl").value<QWidget*>();
}

} // namespace baton::ui
