#include "ui/queue/StepList.h"

#include "ui/locale/Dates.h"
#include "ui/queue/StepText.h"

namespace baton::ui {
namespace {

bool isKeepable(const Step& step) {
    return step.details[u"keepable"].toBool();
}

} // namespace

StepList::StepList() {
    setObjectName("actions");
    setAccessibleName(tr("Recorded actions"));
    setFocusPolicy(Qt::TabFocus);
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        const Step& step = steps_.at(row(item));
        const bool keep = item->checkState() == Qt::Checked;
        describe(*item, step);
        emit keepWanted(step.number, keep);
    });
}

void StepList::add(const Step& step) {
    const auto place = std::ranges::lower_bound(steps_, step.number, {}, &Step::number);
    const int row = static_cast<int>(place - steps_.begin());
    const bool isNew = place == steps_.end() || place->number != step.number;
    if (isNew) {
        steps_.insert(place, step);
        insertItem(row, QString());
    } else {
        *place = step;
    }
    describe(*item(row), step);
    if (isNew && isVisible())
        scrollToBottom();
}

void StepList::forget() {
    clear();
    steps_.clear();
}

void StepList::setTickable(bool tickable) {
    if (std::exchange(tickable_, tickable) == tickable)
        return;
    for (int row = 0; row < count(); ++row)
        describe(*item(row), steps_.at(row));
}

bool StepList::hasTicks() const {
    return tickable_ && std::ranges::any_of(steps_, isKeepable);
}

void StepList::describe(QListWidgetItem& item, const Step& step) {
    const QSignalBlocker notByThePerson(this);
    const bool hasTick = tickable_ && isKeepable(step);
    const Qt::CheckState tick = hasValue(step.details) ? Qt::Checked : Qt::Unchecked;
    item.setText(describeMoment(localTimeOf(step.at), Detail::Second) + "  " + describeStep(step.details));
    item.setData(Qt::CheckStateRole, hasTick ? QVariant(tick) : QVariant());
    item.setData(Qt::AccessibleDescriptionRole, hasTick ? tr("Keep the value in the recording") : QString());
}

} // namespace baton::ui
