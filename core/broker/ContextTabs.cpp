#include "core/broker/ContextTabs.h"

namespace baton::broker {

ContextTabs::ContextTabs(page::Browser& browser, QString contextId, const QString& targetId)
    : contextId_(std::move(contextId)) {
    for (page::Tab* tab : browser.tabs()) {
        if (tab->contextId() != contextId_)
            continue;
        add(tab);
        if (!home_ || tab->id() == targetId)
            home_ = front_ = tab;
    }
    std::ranges::sort(tabs_, {}, &page::Tab::number);
    connect(&browser, &page::Browser::tabOpened, this, [this](page::Tab* tab) {
        if (tab->contextId() != contextId_ || !home_)
            return;
        add(tab);
        emit added(tab);
        setFront(tab, false);
    });
}

void ContextTabs::bringToFront(const QString& id) {
    setFront(find(id), false);
}

void ContextTabs::close(const QString& id) {
    page::Tab* tab = find(id);
    if (tab == home_)
        throw Error(ErrorCode::Conflict, "This is the agent's tab, which it needs to go on.",
                    "Cancel the takeover instead.");
    closing_ = id;
    tab->close();
}

page::Tab* ContextTabs::find(const QString& id) const {
    const auto found = std::ranges::find(tabs_, id, &page::Tab::id);
    if (found == tabs_.end())
        throw Error(ErrorCode::NotFound, "That tab has closed.");
    return *found;
}

void ContextTabs::add(page::Tab* tab) {
    tabs_.push_back(tab);
    connect(tab, &page::Tab::changed, this, &ContextTabs::changed);
    // A tab with a dialog comes to the front, because the dialog can block its opener too.
    connect(&tab->prompts(), &page::Prompts::changed, this, [this, tab] {
        if (blocksPage(tab->prompts().current().kind))
            setFront(tab, false);
    });
    connect(tab, &page::Tab::closed, this, [this, tab] { remove(tab); });
}

void ContextTabs::remove(page::Tab* tab) {
    tab->prompts().disconnect(this);
    std::erase(tabs_, tab);
    const auto opener = std::ranges::find(tabs_, tab->openerId(), &page::Tab::id);
    page::Tab* next = opener != tabs_.end() ? *opener : tabs_.empty() ? nullptr : tabs_.back();
    const bool wasHome = home_ == tab;
    if (wasHome)
        home_ = next;
    if (front_ == tab)
        setFront(next, tab->id() != closing_);
    emit changed();
    if (wasHome)
        emit homeChanged();
}

void ContextTabs::setFront(page::Tab* tab, bool lost) {
    if (std::exchange(front_, tab) == tab)
        return;
    lostFront_ = lost;
    emit frontChanged();
    emit changed();
}

} // namespace baton::broker
