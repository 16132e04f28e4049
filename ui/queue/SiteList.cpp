#include "ui/queue/SiteList.h"

#include "ui/widgets/Labels.h"

namespace baton::ui {
namespace {

constexpr int mostRows = 4;

} // namespace

SiteList::SiteList() {
    setObjectName("loginSites");
    setAccessibleName(tr("Sites that the login will hold"));
    setFocusPolicy(Qt::TabFocus);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The end of a name says whose it is.
    setTextElideMode(Qt::ElideLeft);
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        std::erase(leftOut_, item->text());
        if (item->checkState() == Qt::Unchecked)
            leftOut_.push_back(item->text());
        emit ticksChanged();
    });
}

void SiteList::setSites(const std::vector<QString>& sites) {
    if (std::exchange(sites_, sites) != sites)
        fill();
}

void SiteList::setLeftOut(const std::vector<QString>& sites) {
    if (std::exchange(leftOut_, sites) != sites)
        fill();
}

void SiteList::fill() {
    const QString current = currentItem() ? currentItem()->text() : QString();
    clear();
    for (const QString& site : sites_) {
        auto* item = new QListWidgetItem(site);
        item->setCheckState(std::ranges::count(leftOut_, site) > 0 ? Qt::Unchecked : Qt::Checked);
        item->setToolTip(plainTooltip(site));
        addItem(item);
        if (site == current)
            setCurrentItem(item);
    }
    ensurePolished();
    setFixedHeight(std::min(count(), mostRows) * sizeHintForRow(0) + 2 * frameWidth());
}

} // namespace baton::ui
