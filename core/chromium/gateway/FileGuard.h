#pragma once

#include "core/chromium/cdp/Envelope.h"

namespace baton::gateway {

/// Whether a command would open the files of the browser's machine, or a way round this check.
bool reachesFiles(const cdp::Envelope& command);

/// Whether a command would give a page a file that is not in the folder.
bool uploadsFromOutside(const cdp::Envelope& command, const QString& folder);
/// The params of a `setDownloadBehavior`, with the folder as its path.
QByteArray downloadingTo(const QString& folder, const cdp::Envelope& command);

/// Whether a command on a page's session would reach other pages or contexts, or the browser itself.
bool leavesPage(const cdp::Envelope& command);

} // namespace baton::gateway
