#include "ui/widgets/Labels.h"

#include <QAccessible>
#include <QPainter>
#include <QTextDocument>
#include <QVariant>

namespace baton::ui {

void announce(QLabel* label) {
    QAccessibleEvent alert(label, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

QLabel* makeLabel(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", look);
    return label;
}

QString plainTooltip(const QString& text) {
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

ElidedLabel::ElidedLabel() {
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).drawText(rect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text().simplified(), Qt::ElideRight, width()));
}

} // namespace baton::ui
