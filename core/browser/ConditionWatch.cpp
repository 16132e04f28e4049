#include "core/browser/ConditionWatch.h"

#include "core/base/Urls.h"
#include "core/browser/IsolatedWorld.h"

namespace baton::browser {
namespace {

constexpr Duration interval = 150ms;
constexpr Duration lastingTime = 1s;
constexpr Duration answerTime = 2s;

bool holdsIn(const QList<QJsonValue>& frames, Until until) {
    const bool byVisibility = until == Until::Visible || until == Until::Hidden;
    const auto has = [&](const QJsonValue& frame) {
        return frame[byVisibility ? "visible" : "attached"].toBool();
    };
    if (until == Until::Visible || until == Until::Attached)
        return std::ranges::any_of(frames, has);
    // A frame that is between documents lacks every element, which proves nothing.
    return std::ranges::all_of(
        frames, [&](const QJsonValue& frame) { return frame[u"parsed"].toBool() && !has(frame); });
}

} // namespace

Task<> checkCondition(Tab* tab, Condition condition, QString field) {
    if (!condition.target)
        co_return;
    const QString question =
        scriptCall(QStringList("locators"), "batonLocators.accepts", condition.target->toJson());
    const auto answers = co_await evaluateInEveryFrame(std::vector(1, tab->session()), question, answerTime);
    if (answers.contains(false))
        throw Error::invalid(field + ".target.selector", "is not a valid CSS selector");
}

ConditionWatch::ConditionWatch(Tab& tab, Condition condition, bool mustLast)
    : tab_(&tab), condition_(std::move(condition)), mustLast_(mustLast) {
    if (condition_.target)
        expression_ = scriptCall({"locators"}, "batonLocators.look", condition_.target->toJson());
    connect(&timer_, &QTimer::timeout, this, [this] { look(); });
    connect(&tab, &Tab::changed, this, [this] { look(); });
    timer_.start(interval);
    QTimer::singleShot(0, this, [this] { look(); });
}

Task<> ConditionWatch::look() {
    if (!tab_ || looking_)
        co_return;
    if (!condition_.target) {
        note(urlMatches(tab_->url(), condition_.urlPattern));
        co_return;
    }
    const QPointer self(this);
    looking_ = true;
    const auto frames = co_await evaluateInEveryFrame(tab_->sessions(), expression_, answerTime);
    if (!self || !tab_)
        co_return;
    looking_ = false;
    const bool isAbsence = condition_.until == Until::Hidden || condition_.until == Until::Detached;
    note(holdsIn(frames, condition_.until) && !(isAbsence && tab_->state().loading));
}

void ConditionWatch::note(bool holds) {
    // An error page keeps the address that failed, and has none of the site's elements.
    if (!holds || tab_->showsError() || (mustLast_ && tab_->state().loading))
        return holding_.invalidate();
    if (!holding_.isValid())
        holding_.start();
    if (!mustLast_ || Duration(holding_.elapsed()) >= lastingTime)
        emit met();
}

} // namespace baton::browser
