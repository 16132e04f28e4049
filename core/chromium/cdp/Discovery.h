#pragma once

#include "core/async/Task.h"
#include "core/page/BrowserAddress.h"

class QNetworkAccessManager;

namespace baton::cdp {

/// The address that a browser has written into its profile. `path` is that of the file or of its folder.
page::BrowserAddress readActivePort(const QString& path);

/// The WebSocket address behind an HTTP one, by `/json/version`. A WebSocket address keeps its URL.
Task<page::BrowserAddress> discover(QNetworkAccessManager* network, page::BrowserAddress address);

} // namespace baton::cdp
