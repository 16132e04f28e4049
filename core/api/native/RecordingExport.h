#pragma once

#include "core/takeover/Journal.h"

#include <vector>

/// A takeover's steps, in the formats that they are exported in.
namespace baton::api {

QByteArray toJsonLines(const std::vector<Step>& steps);
/// For the Recorder of Chrome's DevTools, and @puppeteer/replay. What those cannot do is a `customStep`.
QJsonObject toRecorderFlow(const QString& title, const std::vector<Step>& steps);

} // namespace baton::api
