#pragma once

#include "core/chromium/tab/Tab.h"

namespace baton::chromium {

enum class Verdict {
    Holds,
    /// The condition is false, or the page did not answer in time.
    NotShown,
    /// The condition would hold, but the document came with an HTTP error. Only a navigation changes that.
    ErrorStatus,
};

/// Asks the page whether a condition holds at this moment.
Task<Verdict> judge(QPointer<Tab> tab, Condition condition);
/// Whether the results of `batonLocators.look` in all of a tab's frames satisfy `until`.
bool satisfies(const QList<QJsonValue>& looks, Until until);
/// Whether the condition is about an element that is not there, or not visible.
bool isAbsence(const Condition& condition);
/// The scripts that define `batonLocators`.
const QString& locatorScripts();

class TabConditions : public page::Conditions {
public:
    explicit TabConditions(Tab& tab) : tab_(tab) {}

    Task<> checkSelector(Locator target, QString field) override;
    Task<> check(Condition condition, QString field) override;
    Task<bool> holds(Condition condition) override;
    LaterPtr<page::ConditionWatch> watch(const Condition& condition, page::Steadiness steadiness) override;

private:
    Tab& tab_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
