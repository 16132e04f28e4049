#pragma once

#include "core/takeover/Journal.h"

#include <QListWidget>

namespace baton::ui {

/// The recorded steps. A step whose value can be kept has a checkbox, which shows whether it is kept.
class StepList : public QListWidget {
    Q_OBJECT

public:
    StepList();

    /// A step that is there already is replaced.
    void add(const Step& step);
    void forget();
    /// Only the operator in control may tick.
    void setTickable(bool tickable);
    bool hasTicks() const;

signals:
    /// The tick changes only once the broker sends the step again.
    void keepWanted(int step, bool keep);

private:
    void describe(QListWidgetItem& item, const Step& step);

    /// In the order of the rows.
    std::vector<Step> steps_;
    bool tickable_ = false;
};

} // namespace baton::ui
