#pragma once

#include <QString>

namespace baton::chromium {

/// What the Chromium at this path would serve as `/json/protocol`. It is read from its files, because only a
/// debugging port serves it, and any user of the machine could use that port. It blocks for a moment.
QByteArray protocolOf(const QString& chromium);

} // namespace baton::chromium
