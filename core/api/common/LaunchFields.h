#pragma once

#include "core/json/Fields.h"
#include "core/page/LaunchOptions.h"

/// The options of a browser to start, from a body or a query.
namespace baton::api {

/// The fields that `readLaunchOptions` reads.
const QStringList& launchFields();
chromium::LaunchOptions readLaunchOptions(const Fields& body);

/// Throws for the first field that is none of these.
void refuseOthers(const Fields& given, const QStringList& known);

} // namespace baton::api
