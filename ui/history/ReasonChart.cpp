#include "ui/history/ReasonChart.h"

#include "ui/theme/Colours.h"
#include "ui/widgets/Labels.h"

#include <QJsonObject>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace baton::ui {
namespace {

constexpr int countRole = Qt::UserRole;
constexpr int reasonRole = Qt::UserRole + 1;
constexpr int mostListed = 20;

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state.testAnyFlags(QStyle::State_HasFocus | QStyle::State_MouseOver))
            painter->fillRect(option.rect, colour(Colour::AccentTint));
        const int count = index.data(countRole).toInt();
        const QString number = QLocale().toString(count);
        const QRect line = option.rect.adjusted(4, 2, -4, 0);
        painter->setPen(colour(Colour::Quiet));
        painter->drawText(line, Qt::AlignRight, number);
        painter->setPen(colour(Colour::Text));
        painter->drawText(
            line, Qt::AlignLeft,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight,
                                          line.width() - option.fontMetrics.horizontalAdvance(number) - 10));
        QRectF bar(line.left(), line.top() + option.fontMetrics.height() + 3, line.width(), 3);
        painter->fillRect(bar, colour(Colour::Line));
        bar.setWidth(bar.width() * count / index.siblingAtRow(0).data(countRole).toInt());
        painter->fillRect(bar, colour(Colour::ChartMain));
    }
};

} // namespace

ReasonChart::ReasonChart() {
    setObjectName("reasons");
    setAccessibleName(tr("Most frequent reasons"));
    setItemDelegate(new BarDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(70);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem* item) { emit opened(item->data(reasonRole).toString()); });
}

void ReasonChart::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem())
        emit itemClicked(currentItem());
    else
        QListWidget::keyPressEvent(event);
}

void ReasonChart::present(const QJsonArray& reasons) {
    // In place, so that a live update moves neither the focus nor the scroll bar.
    const int wanted = std::min<int>(reasons.size(), mostListed);
    while (count() > wanted)
        delete takeItem(count() - 1);
    for (int row = 0; row < wanted; ++row) {
        QListWidgetItem* each = row < count() ? item(row) : new QListWidgetItem(this);
        const QString reason = reasons[row][u"name"].toString();
        each->setText(reason.simplified());
        each->setData(reasonRole, reason);
        each->setData(countRole, reasons[row][u"count"].toInt());
        each->setData(Qt::AccessibleDescriptionRole, QString::number(reasons[row][u"count"].toInt()));
        each->setToolTip(plainTooltip(reason));
    }
}

} // namespace baton::ui
