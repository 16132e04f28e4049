#include "core/chromium/tab/TabConditions.h"

#include "core/chromium/tab/ConditionWatch.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

namespace baton::chromium {
namespace {

constexpr Duration answerTime = 2s;

QString locatorCall(const QString& function, const Locator& target) {
    return locatorScripts() + scriptCall({}, function, target.toJson());
}

Task<Verdict> judgeStatus(cdp::Session session, QString frameId) {
    try {
        const QJsonValue status =
            co_await evaluate(session, frameId, scriptCall(QStringList("status"), "batonStatus"));
        co_return status.toInt() >= 400 ? Verdict::ErrorStatus : Verdict::Holds;
    } catch (const Error&) {
        co_return Verdict::NotShown;
    }
}

Task<bool> saysItHolds(Task<Verdict> judging) {
    const Verdict verdict = co_await judging;
    co_return verdict == Verdict::Holds;
}

} // namespace

const QString& locatorScripts() {
    static const QString source = scriptSource({"locators", "css", "engines"});
    return source;
}

bool isAbsence(const Condition& condition) {
    return condition.target && (condition.until == Until::Hidden || condition.until == Until::Detached);
}

bool satisfies(const QList<QJsonValue>& looks, Until until) {
    const bool byVisibility = until == Until::Visible || until == Until::Hidden;
    const auto has = [&](const QJsonValue& look) {
        return look[byVisibility ? "visible" : "attached"].toBool();
    };
    if (until == Until::Visible || until == Until::Attached)
        return std::ranges::any_of(looks, has);
    // A frame that is between documents lacks every element, which proves nothing.
    return std::ranges::all_of(
        looks, [&](const QJsonValue& look) { return look[u"parsed"].toBool() && !has(look); });
}

Task<Verdict> judge(QPointer<Tab> tab, Condition condition) {
    const QString url = tab->url();
    bool found = urlMatches(url, condition.urlPattern);
    if (condition.target) {
        const QString question = locatorCall("batonLocators.look", *condition.target);
        const auto looks = co_await evaluateInEveryFrame(tab->sessions(), question, answerTime);
        found = tab && satisfies(looks, condition.until) && !(isAbsence(condition) && tab->state().loading);
    }
    if (!found)
        co_return Verdict::NotShown;
    Verdict verdict = Verdict::Holds;
    // An error page keeps the address that failed, and has none of the site's elements.
    if (!condition.target || isAbsence(condition)) {
        verdict = co_await judgeStatus(tab->session(), tab->id());
        if (!tab || tab->url() != url)
            co_return Verdict::NotShown;
    }
    co_return tab->showsError() ? Verdict::NotShown : verdict;
}

Task<> TabConditions::checkSelector(Locator target, QString field) {
    if (target.by != By::Css)
        co_return;
    const QString question = locatorCall("batonLocators.faultOf", target);
    const auto answers = co_await evaluateInEveryFrame(std::vector(1, tab_.session()), question, answerTime);
    for (const QJsonValue& fault : answers) {
        if (const QString form = fault[u"form"].toString().left(limits::name); !form.isEmpty())
            throw Error::invalid(field + ".selector",
                                 Message("uses %1, which Baton does not support").arg(form));
        if (fault.isObject())
            throw Error::invalid(field + ".selector", "is not a valid selector");
    }
}

Task<> TabConditions::check(Condition condition, QString field) {
    if (!condition.target)
        co_return;
    if (condition.target->by == By::Ref && !condition.target->value.startsWith(tab_.observation() + ".e"))
        throw Error(ErrorCode::RefExpired, "The ref is from before the last observe or navigation.",
                    "Observe again.");
    const QString place = field.isEmpty() ? "target" : field + ".target";
    co_await checkSelector(*condition.target, place);
}

Task<bool> TabConditions::holds(Condition condition) {
    return saysItHolds(judge(&tab_, std::move(condition)));
}

LaterPtr<page::ConditionWatch> TabConditions::watch(const Condition& condition, page::Steadiness steadiness) {
    return makeLater<ConditionWatch>(tab_, condition, steadiness);
}

} // namespace baton::chromium
