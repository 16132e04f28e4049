#pragma once

#include "core/types/Time.h"

#include <QString>

namespace baton::ui {

/// The operator is warned when this much time is left.
inline constexpr Duration warningTime = 30s;

/// `4:12`, or `1:04:12` from an hour up.
inline QString countdown(Duration left) {
    const std::chrono::hh_mm_ss time(std::chrono::ceil<std::chrono::seconds>(std::max(left, 0ms)));
    const auto twoDigits = [](auto part) { return QString::number(part.count()).rightJustified(2, '0'); };
    const QString head = time.hours() > 0h
                             ? QString("%1:%2").arg(time.hours().count()).arg(twoDigits(time.minutes()))
                             : QString::number(time.minutes().count());
    return head + ':' + twoDigits(time.seconds());
}

} // namespace baton::ui
