#include "core/chromium/drive/Page.h"

namespace baton::drive {
namespace {

constexpr Duration pollInterval = 40ms;

void dismissDialog(chromium::Tab& tab, const page::TabGuard& guard) {
    try {
        guard(tab);
    } catch (const Error&) {
        return; // A person is in control, and will answer the dialog.
    }
    const protocol::Prompt prompt = tab.prompts().current();
    if (tab.state().trouble != protocol::Trouble::Dialog || !blocksPage(prompt.kind))
        return;
    const protocol::Answer answer{.prompt = prompt.number,
                                  .accept = prompt.kind == protocol::PromptKind::Leave};
    TaskScope::of(tab).start(ignoringFailure(tab.prompts().answer(answer)));
}

} // namespace

Page::Page(chromium::Tab& tab, page::TabGuard guard, Duration timeout)
    : tab_(&tab), id_(tab.id()), guard_(std::move(guard)), timeout_(timeout), deadline_(timeout),
      dialogDismisser_(makeLater<QObject>()) {
    guard_(tab);
    dismissDialog(tab, guard_);
    QObject::connect(&tab.prompts(), &page::Prompts::changed, dialogDismisser_.get(),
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

Deferred<> Page::nextPoll() const {
    return sleepFor(pollInterval);
}

} // namespace baton::drive
