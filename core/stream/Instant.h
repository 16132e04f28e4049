#pragma once

#include <chrono>

namespace baton::stream {

/// Pacing needs finer steps than deadlines do, and a clock that never jumps.
using Span = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Span>;

} // namespace baton::stream
