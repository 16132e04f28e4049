#pragma once

#include "core/chromium/cdp/Address.h"

class QNetworkAccessManager;

namespace baton::cdp {

/// The address that a browser has written into its profile. `path` is that of the file or of its folder.
Address readActivePort(const QString& path);

/// The WebSocket address behind an HTTP one, by `/json/version`. A WebSocket address keeps its URL.
Task<Address> discover(QNetworkAccessManager* network, Address address);

} // namespace baton::cdp
