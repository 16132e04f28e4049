#pragma once

#include "core/base/Async.h"

namespace baton::vault {

/// Writes an entry to the OS keychain, reads it back and deletes it. Throws with a remedy if the
/// keychain is missing, locked or silent.
Task<> probeKeychain();

} // namespace baton::vault
