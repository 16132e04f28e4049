#pragma once

#include "core/chromium/tab/Tab.h"
#include "core/takeover/Condition.h"

#include <QElapsedTimer>

namespace baton::chromium {

/// Throws if the page cannot parse the target's selector, or Baton cannot honour it. `field` is where a
/// request had the target.
Task<> checkSelector(Tab* tab, Locator target, QString field);

/// Throws if the condition's ref has expired, or as `checkSelector` does. `field` is where a
/// request had it; empty for its top level.
Task<> checkCondition(Tab* tab, Condition condition, QString field);

/// Whether it holds at this moment.
Task<bool> holds(QPointer<Tab> tab, Condition condition);

/// Looks at a tab until a condition holds. It asks anew each time and plants nothing in the page, so
/// navigations and new frames need no care.
class ConditionWatch : public QObject {
    Q_OBJECT

public:
    /// With `mustLast`, the page has to be loaded and the condition has to stay true for a second, since
    /// a site may show its inside for a moment before it sends a stranger to its sign-in.
    ConditionWatch(Tab& tab, Condition condition, bool mustLast);

signals:
    /// Repeats for as long as it holds.
    void met();

private:
    Task<> look();
    void note(bool holds);

    QPointer<Tab> tab_;
    Condition condition_;
    bool mustLast_;
    bool looking_ = false;

    QElapsedTimer holding_;
    QTimer timer_;
};

} // namespace baton::chromium
