#include "ui/live/TabStrip.h"

#include "ui/widgets/Buttons.h"
#include "ui/widgets/Labels.h"

namespace baton::ui {

QString labelOf(const protocol::PageView& page) {
    if (page.title.isEmpty() || page.title == u"about:blank")
        return page.site.isEmpty() ? TabStrip::tr("Blank page") : page.site;
    return page.title;
}

TabStrip::TabStrip() {
    setObjectName("tabs");
    setAccessibleName(tr("Tabs"));
    setExpanding(false);
    setDrawBase(false);
    setElideMode(Qt::ElideRight);
    setFocusPolicy(Qt::TabFocus);
    hide();
    connect(this, &QTabBar::currentChanged, this, [this](int index) { emit wanted(tabs_[index].id); });
}

void TabStrip::present(const protocol::PageState& state, const QString& frontId) {
    // Between two views nothing is known, and the page should not jump.
    if (state.tabs.empty() && !frontId.isEmpty() &&
        std::ranges::count(tabs_, frontId, &protocol::PageView::id) > 0)
        return;
    const QSignalBlocker quiet(this);
    if (std::exchange(tabs_, state.tabs) != state.tabs) {
        while (count() > 0)
            removeTab(0);
        for (const protocol::PageView& tab : tabs_) {
            const QString label = tab.crashed ? tr("Crashed: %1").arg(labelOf(tab)) : labelOf(tab);
            const int index = addTab(label.simplified().replace('&', "&&"));
            setTabToolTip(index, plainTooltip(label + '\n' + tab.site));
            if (tab.id == state.homeTab)
                continue;
            QPushButton* close = makeIconButton("close", tr("Close this tab"));
            close->setFixedSize(20, 20);
            connect(close, &QPushButton::clicked, this, [this, id = tab.id] { emit closeWanted(id); });
            setTabButton(index, RightSide, close);
        }
    }
    setCurrentIndex(
        static_cast<int>(std::ranges::find(tabs_, frontId, &protocol::PageView::id) - tabs_.begin()));
    setVisible(count() > 1);
}

QSize TabStrip::tabSizeHint(int index) const {
    return {180, std::max(QTabBar::tabSizeHint(index).height(), 32)};
}

} // namespace baton::ui
