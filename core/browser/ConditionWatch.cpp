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
    if (condition.target->by == By::Ref && !condition.target->value.startsWith(tab->observation() + ".e"))
        throw Error(ErrorCode::RefExpired, "The ref is from before the last observe or navigation.",
                    "Observe again.");
    if (condition.target->by != By::Css)
        co_return;
    const QString question =
        scriptCall(QStringList("locators"), "batonLocators.accepts", condition.target->toJson());
    const auto answers = co_await evaluateInEveryFrame(std::vector(1, tab->session()), question, answerTime);
    if (answers.contains(false))
        throw Error::invalid(field + (field.isEmpty() ? "" : ".") + "target.selector",
                             "is not a valid CSS selector");
}

Task<bool> holds(QPointer<Tab> tab, Condition condition) {
    bool found = urlMatches(tab->url(), condition.urlPattern);
    if (condition.target) {
        const QString question =
            scriptCall(QStringList("locators"), "batonLocators.look", condition.target->toJson());
        const auto frames = co_await evaluateInEveryFrame(tab->sessions(), question, answerTime);
        const bool isAbsence = condition.until == Until::Hidden || condition.until == Until::Detached;
        found = tab && holdsIn(frames, condition.until) && !(isAbsence && tab->state().loading);
    }
    // An error page keeps the address that failed, and has none of the site's elements.
    co_return found && !tab->showsError();
}

ConditionWatch::ConditionWatch(Tab& tab, Condition condition, bool mustLast)
    : tab_(&tab), condition_(std::move(condition)), mustLast_(mustLast) {

    connect(&timer_, &QTimer::timeout, this, [this] { look(); });
    connect(&tab, &Tab::changed, this, [this] { look(); });
    timer_.start(interval);
    QTimer::singleShot(0, this, [this] { look(); });
}

Task<> ConditionWatch::look() {
    if (!tab_ || looking_)
        co_return;

    const QPointer self(this);
    looking_ = true;
    const bool found = co_await holds(tab_, condition_);
    if (!self || !tab_)
        co_return;
    looking_ = false;
    note(found);
}

void ConditionWatch::note(bool holds) {
    if (!holds || (mustLast_ && tab_->state().loading))
        return holding_.invalidate();
    if (!holding_.isValid())
        holding_.start();
    if (!mustLast_ || Duration(holding_.elapsed()) >= lastingTime)
        emit met();
}

} // namespace baton::browser
