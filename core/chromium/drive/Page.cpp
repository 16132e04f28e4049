#include "core/chromium/drive/Page.h"

namespace baton::drive {
namespace {

constexpr Duration interval = 40ms;

void dismissDialog(chromium::Tab& tab, const Page::Guard& guard) {
    try {
        guard(tab);
    } catch (const Error&) {
        return; // It is a person's to answer.
    }
    const protocol::Prompt prompt = tab.prompts().current();
    if (tab.state().trouble == protocol::Trouble::Dialog && blocksPage(prompt.kind))
        detach(tab.prompts().answer(
            {.prompt = prompt.number, .accept = prompt.kind == protocol::PromptKind::Leave}));
}

} // namespace

Page::Page(chromium::Tab& tab, Guard guard, Duration timeout)
    : tab_(&tab), id_(tab.id()), guard_(std::move(guard)), timeout_(timeout), deadline_(timeout),
      dismissing_(makeLater<QObject>()) {
    guard_(tab);
    dismissDialog(tab, guard_);
    QObject::connect(&tab.prompts(), &chromium::Prompts::changed, dismissing_.get(),
                     [&tab, guard = guard_] { dismissDialog(tab, guard); });
}

chromium::Tab& Page::tab() const {
    if (!tab_)
        throw Error(ErrorCode::PageNotFound, "The page was closed.");
    guard_(*tab_);
    return *tab_;
}

Page Page::withTimeout(Duration timeout) const {
    Page page = *this;
    page.timeout_ = timeout;
    page.deadline_.setRemainingTime(timeout);
    return page;
}

Deferred<> Page::pause() const {
    return sleepFor(interval);
}

} // namespace baton::drive
