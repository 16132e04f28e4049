#include "ui/prompts/ChoiceList.h"

#include <QKeyEvent>

namespace baton::ui {
namespace {

constexpr int placeRole = Qt::UserRole;
constexpr int shownRows = 14;

} // namespace

ChoiceList::ChoiceList(const protocol::Prompt& prompt, QWidget* parent)
    : QListWidget(parent), multiple_(prompt.multiple) {
    setObjectName("choices");
    setAccessibleName(tr("Options"));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QFont strong = font();
    strong.setBold(true);

    QString group;
    QString longest;
    QListWidgetItem* selected = nullptr;
    for (int place = 0; place < std::ssize(prompt.choices); ++place) {
        const protocol::Choice& choice = prompt.choices[place];
        if (std::exchange(group, choice.group) != choice.group && !group.isEmpty()) {
            auto* heading = new QListWidgetItem(group, this);
            heading->setFont(strong);
            heading->setFlags(Qt::NoItemFlags);
        }
        auto* item = new QListWidgetItem(choice.label, this);
        item->setData(placeRole, place);
        item->setFlags(choice.disabled ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        if (multiple_)
            item->setCheckState(choice.selected ? Qt::Checked : Qt::Unchecked);
        if (choice.selected && !selected)
            selected = item;
        longest = std::max({longest, choice.label, group},
                           [](const QString& a, const QString& b) { return a.size() < b.size(); });
    }
    widest_ = fontMetrics().horizontalAdvance(longest);
    setCurrentItem(selected);
    connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        if (multiple_)
            toggle(item);
        else if (item->flags().testFlag(Qt::ItemIsEnabled))
            accept();
    });
}

QSize ChoiceList::sizeHint() const {
    return {std::min(widest_ + 64, 600),
            std::clamp(count(), 1, shownRows) * std::max(sizeHintForRow(0), 1) + 2 * frameWidth()};
}

void ChoiceList::accept() {
    protocol::Answer answer{.accept = true};
    for (int row = 0; row < count(); ++row)
        if (multiple_ ? item(row)->checkState() == Qt::Checked : row == currentRow())
            answer.chosen.push_back(item(row)->data(placeRole).toInt());
    emit answered(answer);
}

void ChoiceList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        accept();
    else if (event->key() == Qt::Key_Space && multiple_)
        toggle(currentItem());
    else if (event->key() == Qt::Key_Space)
        keyboardSearch(" ");
    else
        QListWidget::keyPressEvent(event);
}

void ChoiceList::toggle(QListWidgetItem* item) {
    if (item && item->flags().testFlag(Qt::ItemIsEnabled))
        item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
}

} // namespace baton::ui
