#pragma once

#include "core/types/EnumNames.h"
#include "core/types/Time.h"

#include <compare>

namespace baton {

enum class Urgency { Low, Normal, High };
constexpr auto namesOf(Urgency /*tag*/) {
    return std::array{"low", "normal", "high"};
}

/// Sorts first what should be taken first: by urgency, then by the nearest deadline.
struct QueueOrder {
    Urgency urgency = Urgency::Normal;
    TimePoint deadline;

    bool operator==(const QueueOrder&) const = default;
    std::strong_ordering operator<=>(const QueueOrder& other) const {
        return urgency != other.urgency ? other.urgency <=> urgency : deadline <=> other.deadline;
    }
};

} // namespace baton
