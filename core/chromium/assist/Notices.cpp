#include "core/chromium/assist/Notices.h"

#include "core/net/Urls.h"

namespace baton::assist {

Notices::Notices(chromium::Tab& tab) : tab_(&tab) {
    connect(&tab.input(), &chromium::PageInput::gestured, this, [this] { told_.clear(); });
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        if (frameId == tab_->id())
            withdrawAll();
    });
}

Notices::~Notices() {
    withdrawAll();
}

void Notices::show(Topic topic, protocol::Prompt notice, const Remedy& remedy) {
    if (!tab_ || told_.contains(topic))
        return;
    withdraw(topic);
    told_.insert(topic);
    notice.kind = protocol::PromptKind::Notice;
    if (notice.origin.isEmpty())
        notice.origin = webOriginOf(tab_->url());
    prompts_[topic] = tab_->prompts().raise(notice, [remedy](const protocol::Answer& answer) {
        if (answer.accept && remedy)
            return remedy();
        return resultOf(resolved());
    });
}

void Notices::offerReload(Topic topic, const Message& explanation) {
    show(topic, {.explanation = explanation, .remedy = Message("Reload the page")},
         [this] { return tab_->navigate(protocol::Direction::Reload, {}); });
}

void Notices::withdraw(Topic topic) {
    told_.erase(topic);
    if (const auto shown = prompts_.extract(topic); shown && tab_)
        tab_->prompts().withdraw(shown.mapped());
}

void Notices::withdrawAll() {
    while (!prompts_.empty())
        withdraw(prompts_.begin()->first);
}

} // namespace baton::assist
