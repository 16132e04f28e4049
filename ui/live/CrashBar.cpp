#include "ui/live/CrashBar.h"

#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Tone.h"

namespace baton::ui {

CrashBar::CrashBar() {
    text_->setObjectName("crashText");
    text_->setWordWrap(true);
    setTone(this, Tone::Danger);
    setTone(text_, Tone::Danger);
    layOut(this, Qt::Horizontal, {14, 5, 12, 5}, 8, {text_, reload_, show_})->setStretch(0, 1);
    connect(reload_, &QPushButton::clicked, this, &CrashBar::reloadWanted);
    connect(show_, &QPushButton::clicked, this, [this] { emit tabWanted(homeTab_); });
    hide();
}

void CrashBar::present(const protocol::PageState& state, bool interactive) {
    homeTab_ = state.homeTab;
    const auto home = std::ranges::find(state.tabs, homeTab_, &protocol::PageView::id);
    const bool homeCrashed = home != state.tabs.end() && home->crashed;
    const bool hasNews = state.trouble != protocol::Trouble::Crashed && (homeCrashed || state.frameCrashed);
    text_->setText(homeCrashed ? tr("The agent's tab has crashed. Reload it before you return control.")
                               : tr("A frame of this page has crashed."));
    show_->setVisible(interactive && homeCrashed);
    reload_->setVisible(interactive && !homeCrashed);
    if (hasNews && isHidden())
        announce(text_);
    setVisible(hasNews);
}

} // namespace baton::ui
