#include "core/chromium/tab/ConditionWatch.h"

#include "core/chromium/tab/TabConditions.h"
#include "core/net/Urls.h"
#include "core/page/SignInAddress.h"

namespace baton::chromium {
namespace {

constexpr Duration askingInterval = 150ms;
constexpr Duration lastingTime = 1s;

} // namespace

ConditionWatch::ConditionWatch(Tab& tab, Condition condition, page::Steadiness steadiness)
    : tab_(&tab), condition_(std::move(condition)), mustLast_(steadiness == page::Steadiness::Lasting) {
    nextQuestion_.setSingleShot(true);
    connect(&nextQuestion_, &QTimer::timeout, this, &ConditionWatch::reconsider);
    connect(&tab, &Tab::changed, this, &ConditionWatch::reconsider);
    if (condition_.target)
        connect(&element_.emplace(tab, *condition_.target), &ElementWatch::reported, this,
                &ConditionWatch::reconsider);
    nextQuestion_.start(0);
}

bool ConditionWatch::tabAllowsIt() const {
    if (!tab_ || tab_->showsError() || tab_->hasCrashed())
        return false;
    if (tab_->state().loading && (mustLast_ || isAbsence(condition_)))
        return false;
    if (page::isSignInBelow(condition_, tab_->url()))
        return false;
    return condition_.target || urlMatches(tab_->url(), condition_.urlPattern);
}

void ConditionWatch::reconsider() {
    changedWhileAsking_ = isAsking_;
    if (!tabAllowsIt())
        return holding_.invalidate();
    // Once the condition holds, the reports are ignored. They have gaps whenever a frame navigates, and a
    // busy advertisement would then keep the condition from lasting.
    if (!isAsking_ && (holding_.isValid() || !element_ || satisfies(element_->looks(), condition_.until)))
        tasks_.start(askPage());
}

Task<> ConditionWatch::askPage() {
    isAsking_ = true;
    const Verdict verdict = co_await judge(tab_, condition_);
    isAsking_ = false;
    if (verdict != Verdict::ErrorStatus || changedWhileAsking_)
        nextQuestion_.start(askingInterval);

    if (verdict != Verdict::Holds || !tabAllowsIt()) {
        holding_.invalidate();
        co_return;
    }
    if (!holding_.isValid())
        holding_.start();
    if (!mustLast_ || Duration(holding_.elapsed()) >= lastingTime)
        emit met();
}

} // namespace baton::chromium
