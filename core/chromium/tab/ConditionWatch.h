#pragma once

#include "core/chromium/tab/ElementWatch.h"

#include <QElapsedTimer>
#include <QTimer>

namespace baton::chromium {

/// Waits for a condition by following the tab's events and, for an element, the reports of an `ElementWatch`.
/// These only say when the condition may hold. From then on the page is asked directly, several times a
/// second, so `met` always rests on a fresh answer. While the condition cannot hold, nothing is asked.
class ConditionWatch : public page::ConditionWatch {
public:
    ConditionWatch(Tab& tab, Condition condition, page::Steadiness steadiness);

private:
    /// Whether the tab's state, as its events give it, lets the condition count.
    bool tabAllowsIt() const;
    void reconsider();
    Task<> askPage();

    QPointer<Tab> tab_;
    Condition condition_;
    bool mustLast_;
    /// Nothing for a condition on the address.
    std::optional<ElementWatch> element_;
    bool isAsking_ = false;
    bool changedWhileAsking_ = false;
    /// Valid from the first answer that the condition holds, until it stops holding.
    QElapsedTimer holding_;
    QTimer nextQuestion_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::chromium
