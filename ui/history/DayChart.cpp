#include "ui/history/DayChart.h"

#include "ui/locale/Dates.h"
#include "ui/theme/Colours.h"
#include "ui/widgets/Labels.h"

#include <QJsonObject>
#include <QMouseEvent>
#include <QPainter>

namespace baton::ui {
namespace {

constexpr int mostBars = 92;

QDate dayOf(const QJsonValue& entry) {
    return QDate::fromString(entry[u"day"].toString(), Qt::ISODate);
}

} // namespace

DayChart::DayChart() {
    setObjectName("dayChart");
    setAccessibleName(tr("Takeovers per day"));
    setMouseTracking(true);
    setMinimumHeight(70);
}

void DayChart::present(const QJsonArray& days, QDate first) {
    const QDate last =
        days.isEmpty() ? QDate::currentDate() : std::max(QDate::currentDate(), dayOf(days.last()));
    if (first.isNull())
        first = days.isEmpty() ? last : dayOf(days.first());
    daysPerBar_ = static_cast<int>(first.daysTo(last) / mostBars + 1);
    bars_.clear();
    for (QDate day = first; day <= last; day = day.addDays(daysPerBar_))
        bars_.push_back({day});
    for (const QJsonValue entry : days) {
        Bar& bar = bars_.at(std::max<qint64>(first.daysTo(dayOf(entry)), 0) / daysPerBar_);
        bar.completed += entry[u"completed"].toInt();
        bar.timedOut += entry[u"timeout"].toInt();
    }
    QStringList lines;
    for (const Bar& bar : bars_)
        lines << describe(bar);
    setAccessibleDescription(lines.join('\n'));
    update();
}

void DayChart::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty())
        return;
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(colour(Colour::Quiet));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom,
                     describeMoment(bars_.front().day.startOfDay(), Detail::Day));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, tr("Today"));

    const int floor = height() - painter.fontMetrics().height() - 3;
    int tallest = 1;
    for (const Bar& bar : bars_)
        tallest = std::max(tallest, bar.completed + bar.timedOut);
    // However rare, a timeout stays visible.
    const auto heightOf = [&](int count) {
        return count == 0 ? 0 : std::max(2, qRound(1.0 * (floor - 2) * count / tallest));
    };
    const double step = 1.0 * width() / bars_.size();
    const int thickness = qRound(std::min(step * 0.8, 80.0));
    for (std::size_t i = 0; i < bars_.size(); ++i) {
        const int left = qRound((i + 0.5) * step) - thickness / 2;
        const int done = heightOf(bars_[i].completed);
        const int late = heightOf(bars_[i].timedOut);
        painter.fillRect(left, floor, thickness, 1, colour(Colour::Line));
        painter.fillRect(left, floor - done, thickness, done, colour(Colour::ChartMain));
        painter.fillRect(left, floor - done - late, thickness, late, colour(Colour::ChartWarning));
    }
}

void DayChart::mouseMoveEvent(QMouseEvent* event) {
    const auto index =
        static_cast<std::size_t>(std::max(event->position().x(), 0.0) * bars_.size() / width());
    setToolTip(index < bars_.size() ? plainTooltip(describe(bars_[index])) : QString());
}

QString DayChart::describe(const Bar& bar) const {
    const QString day = describeMoment(bar.day.startOfDay(), Detail::Weekday);
    return tr("%1: %2 completed, %3 timed out")
        .arg(daysPerBar_ == 1 ? day : tr("%n days from %1", nullptr, daysPerBar_).arg(day))
        .arg(bar.completed)
        .arg(bar.timedOut);
}

} // namespace baton::ui
