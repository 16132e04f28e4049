#pragma once

#include "core/page/Browser.h"
#include "core/page/BrowserAddress.h"
#include "core/page/LaunchOptions.h"

namespace baton::page {

/// Starts browsers, and attaches running ones. It applies no limit or permission: the broker does that.
class Launcher {
public:
    virtual ~Launcher() = default;

    virtual Task<Browser::Ptr> start(LaunchOptions options) = 0;

    /// The address that a browser has written into its profile. `path` is that of the file or of its folder.
    virtual BrowserAddress readAddressFile(const QString& path) = 0;
    /// Asks an HTTP address for the browser's socket, and follows no redirect. A socket's address stays.
    virtual Task<BrowserAddress> findSocket(BrowserAddress address) = 0;
    /// Opens a new connection to what `findSocket` gave.
    virtual Task<Browser::Ptr> attach(BrowserAddress socket) = 0;
};

} // namespace baton::page
