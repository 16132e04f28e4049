#include "core/chromium/tab/ConditionWatch.h"

#include "core/types/Limits.h"
#include "core/net/Urls.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/chromium/tab/SignInAddress.h"

namespace baton::chromium {
namespace {

constexpr Duration interval = 150ms;
constexpr Duration lastingTime = 1s;
constexpr Duration answerTime = 2s;

QString locatorCall(const QString& function, const Locator& target) {
    static const QString library = scriptSource({"locators", "css", "engines"});
    return library + scriptCall({}, function, target.toJson());
}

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

/// Also true if the page does not say.
Task<bool> hasErrorStatus(cdp::Session session, QString frameId) {
    try {
        const QJsonValue status =
            co_await evaluate(session, frameId, scriptCall(QStringList("status"), "batonStatus"));
        co_return status.toInt() >= 400;
    } catch (const Error&) {
        co_return true;
    }
}

} // namespace

Task<> checkSelector(Tab* tab, Locator target, QString field) {
    if (target.by != By::Css)
        co_return;
    const QString question = locatorCall("batonLocators.faultOf", target);
    const auto answers = co_await evaluateInEveryFrame(std::vector(1, tab->session()), question, answerTime);
    for (const QJsonValue& fault : answers) {
        if (const QString form = fault[u"form"].toString().left(limits::name); !form.isEmpty())
            throw Error::invalid(field + ".selector",
                                 QString("uses %1, which Baton does not support").arg(form));
        if (fault.isObject())
            throw Error::invalid(field + ".selector", "is not a valid selector");
    }
}

Task<> checkCondition(Tab* tab, Condition condition, QString field) {
    if (!condition.target)
        co_return;
    if (condition.target->by == By::Ref && !condition.target->value.startsWith(tab->observation() + ".e"))
        throw Error(ErrorCode::RefExpired, "The ref is from before the last observe or navigation.",
                    "Observe again.");
    const QString place = field.isEmpty() ? "target" : field + ".target";
    co_await checkSelector(tab, *condition.target, place);
}

Task<bool> holds(QPointer<Tab> tab, Condition condition) {
    const QString url = tab->url();
    const bool isAbsence = condition.until == Until::Hidden || condition.until == Until::Detached;
    bool found = urlMatches(url, condition.urlPattern);
    if (condition.target) {
        const QString question = locatorCall("batonLocators.look", *condition.target);
        const auto frames = co_await evaluateInEveryFrame(tab->sessions(), question, answerTime);
        found = tab && holdsIn(frames, condition.until) && !(isAbsence && tab->state().loading);
    }
    // An error page keeps the address that failed, and has none of the site's elements.
    if (found && (!condition.target || isAbsence)) {
        const bool failed = co_await hasErrorStatus(tab->session(), tab->id());
        found = !failed && tab && tab->url() == url;
    }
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
    if (!holds || (mustLast_ && (tab_->state().loading || isSignInBelow(condition_, tab_->url()))))
        return holding_.invalidate();
    if (!holding_.isValid())
        holding_.start();
    if (!mustLast_ || Duration(holding_.elapsed()) >= lastingTime)
        emit met();
}

} // namespace baton::chromium
