#pragma once

#include "core/base/Fields.h"
#include "core/browser/LaunchOptions.h"

/// The options of a browser to start, from a body or a query.
namespace baton::api {

/// The fields that `readLaunchOptions` reads.
const QStringList& launchFields();
browser::LaunchOptions readLaunchOptions(const Fields& body);

/// Throws for the first field that is none of these.
void refuseOthers(const Fields& given, const QStringList& known);

} // namespace baton::api
