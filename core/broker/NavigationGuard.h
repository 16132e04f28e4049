#pragma once

#include "core/settings/Settings.h"

namespace baton::broker {

/// An address as a person types it, completed to a URL. Throws for anything but the web, so that a
/// browser is no way into the broker's files or its own settings pages.
QString allowedUrl(const QString& typed, const Settings& settings);

} // namespace baton::broker
