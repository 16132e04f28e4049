#pragma once

#include "core/types/Time.h"

#include <QPointF>

namespace baton::ui {

/// Counts the presses of a double or triple click. Qt itself detects only double clicks.
class ClickCounter {
public:
    static constexpr double reach = 4;

    int press(Qt::MouseButton button, QPointF position, Duration time, Duration interval) {
        const bool continues = button == button_ && time - time_ <= interval &&
                               (position - position_).manhattanLength() <= reach;
        count_ = continues ? std::min(count_ + 1, 3) : 1;
        button_ = button;
        position_ = position;
        time_ = time;
        return count_;
    }

    int count() const { return count_; }

private:
    Qt::MouseButton button_ = Qt::NoButton;
    QPointF position_;
    Duration time_{};
    int count_ = 0;
};

} // namespace baton::ui
