#pragma once

#include "core/types/Limits.h"

/// How the journal's background writing is cut up, so that it never holds the broker's thread for long.
namespace baton::store {

inline constexpr int batchRows = 100;
inline constexpr int batchBytes = 512 * limits::kibibyte;
inline constexpr Duration betweenBatches = 10ms;
inline constexpr Duration afterFailedBatch = 2s;

} // namespace baton::store
