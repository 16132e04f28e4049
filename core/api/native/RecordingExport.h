#pragma once

#include "core/takeover/Journal.h"

#include <vector>

/// Writes a takeover's steps in the export formats.
namespace baton::api {

QByteArray toJsonLines(const std::vector<Step>& steps);
/// A flow for the Recorder in Chrome's DevTools, and for @puppeteer/replay. A step that they cannot replay
/// becomes a `customStep`.
QJsonObject toRecorderFlow(const QString& title, const std::vector<Step>& steps);

} // namespace baton::api
