#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace baton {

using namespace std::chrono_literals;

using Duration = std::chrono::milliseconds;
/// Wall-clock time, because deadlines must mean the same after a restart.
using TimePoint = std::chrono::sys_time<Duration>;
using Clock = std::function<TimePoint()>;

inline TimePoint systemNow() {
    return std::chrono::time_point_cast<Duration>(std::chrono::system_clock::now());
}

constexpr std::int64_t epochMs(TimePoint time) {
    return time.time_since_epoch().count();
}

constexpr TimePoint fromEpochMs(std::int64_t milliseconds) {
    return TimePoint(Duration(milliseconds));
}

constexpr double inSeconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

constexpr Duration fromSeconds(double seconds) {
    return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace baton
