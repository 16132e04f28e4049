#include "ui/widgets/ProgressLine.h"

#include "core/types/Time.h"
#include "ui/widgets/BoxLayout.h"

#include <QPointer>

namespace baton::ui {
namespace {

constexpr int steps = 1000;

QList<const ProgressEntry*> entries;
QPointer<ProgressLine> line;

} // namespace

ProgressEntry::ProgressEntry(QString what) : what_(std::move(what)) {
    entries << this;
    if (line)
        line->refresh();
}

ProgressEntry::~ProgressEntry() {
    entries.removeOne(this);
    if (line)
        line->refresh();
}

void ProgressEntry::setShare(double share) {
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
    showDelay_.setSingleShot(true);
    showDelay_.setInterval(300ms);
    connect(&showDelay_, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void ProgressLine::refresh() {
    if (entries.isEmpty()) {
        showDelay_.stop();
        return hide();
    }
    const ProgressEntry& entry = *entries.last();
    what_->setText(entry.what_);
    bar_->setAccessibleName(entry.what_);
    bar_->setRange(0, entry.share_ ? steps : 0);
    bar_->setValue(qRound(steps * entry.share_.value_or(0)));
    if (isHidden() && !showDelay_.isActive())
        showDelay_.start();
}

} // namespace baton::ui
