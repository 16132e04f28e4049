#include "core/chromium/assist/BrowserQuestions.h"

namespace baton::assist {
namespace {

// A frame that hangs must not keep the operator from the others.
constexpr Duration questionsStartTimeout = 1s;

} // namespace

BrowserQuestions::BrowserQuestions(chromium::Browser& browser, chromium::Tab& tab)
    : script_(tab, {}, QStringList("questions")),
      pageWorld_(tab, QStringList("permissions"), "relayPermissions", script_.name()), notices_(tab),
      permissions_(browser, tab, script_, notices_), accounts_(browser, tab),
      refusals_(browser, tab, script_, notices_), blockedInput_(browser, tab, script_, notices_) {
    tasks_.start(ignoringFailure(holdInputUntilReady(&tab)));
}

/// A click that came before the scripts would reach the browser's own bubble.
Task<> BrowserQuestions::holdInputUntilReady(chromium::Tab* tab) {
    const Task<> started = waitAtMost(questionsStartTimeout, script_.ready());
    const Lease turn = co_await tab->input().turn();
    co_await started;
}

} // namespace baton::assist
