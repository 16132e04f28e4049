#pragma once

#include "core/async/Ownership.h"
#include "core/async/Task.h"
#include "core/takeover/Condition.h"

#include <QObject>

namespace baton::page {

/// Follows a tab until a condition holds.
class ConditionWatch : public QObject {
    Q_OBJECT

signals:
    /// Comes from the event loop, and repeats for as long as the condition holds.
    void met();
};

/// How long a condition must hold before a `ConditionWatch` reports it.
enum class Steadiness {
    AtOnce,
    /// The page must have loaded, and the condition must stay true for a second. A site may show its inside
    /// for a moment before it sends a stranger to its sign-in page.
    Lasting,
};

/// Tests conditions in one tab. In the checks, `field` names the part of the request that an error blames.
class Conditions {
public:
    virtual ~Conditions() = default;

    /// Throws if the page cannot parse the target's selector, or if Baton cannot honour it.
    virtual Task<> checkSelector(Locator target, QString field) = 0;
    /// Throws as `checkSelector` does, or if the condition's ref has expired. `field` is empty if the
    /// condition is the whole request.
    virtual Task<> check(Condition condition, QString field) = 0;
    /// Whether the condition holds at this moment. False if the tab closes first.
    virtual Task<bool> holds(Condition condition) = 0;
    virtual LaterPtr<ConditionWatch> watch(const Condition& condition, Steadiness steadiness) = 0;
};

} // namespace baton::page
