#pragma once

#include "core/cdp/Envelope.h"

namespace baton::gateway {

/// Whether a command would open the files of the browser's machine, or a way round this check.
bool reachesFiles(const cdp::Envelope& command);

/// Whether a command on a page's session would reach other pages or contexts, or the browser itself.
bool leavesPage(const cdp::Envelope& command);

} // namespace baton::gateway
