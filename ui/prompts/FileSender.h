#pragma once

#include "core/async/Task.h"
#include "core/client/BrokerLink.h"

namespace baton::ui {

/// A file dialog's filters for a field's `accept`.
QStringList nameFiltersFor(const QString& accept);

/// Sends files to a chooser, a piece at a time. Throws, before it sends anything, if one cannot be read or
/// they are past the limits.
Task<> sendFiles(client::BrokerLink* link, int prompt, QStringList paths);

} // namespace baton::ui
