#include "ui/widgets/Progress.h"

#include "core/types/Time.h"

#include <QPointer>

namespace baton::ui {
namespace {

constexpr int steps = 1000;

QList<const Work*> underWay;
QPointer<ProgressLine> line;

} // namespace

Work::Work(QString what) : what_(std::move(what)) {
    underWay << this;
    if (line)
        line->refresh();
}

Work::~Work() {
    underWay.removeOne(this);
    if (line)
        line->refresh();
}

void Work::setShare(double share) {
    share_ = share;
    if (line)
        line->refresh();
}

ProgressLine::ProgressLine() {
    line = this;
    what_->setObjectName("progressText");
    bar_->setObjectName("progress");
    bar_->setTextVisible(false);
    bar_->setFixedSize(90, 6);
    layOut(this, Qt::Horizontal, {}, 8, {bar_, what_});
    patience_.setSingleShot(true);
    patience_.setInterval(300ms);
    connect(&patience_, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void ProgressLine::refresh() {
    if (underWay.isEmpty()) {
        patience_.stop();
        return hide();
    }
    const Work& work = *underWay.last();
    what_->setText(work.what_);
    bar_->setAccessibleName(work.what_);
    bar_->setRange(0, work.share_ ? steps : 0);
    bar_->setValue(qRound(steps * work.share_.value_or(0)));
    if (isHidden() && !patience_.isActive())
        patience_.start();
}

} // namespace baton::ui
