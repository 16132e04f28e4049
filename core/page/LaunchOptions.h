#pragma once

#include "core/settings/Settings.h"

#include <QSize>
#include <QUrl>

namespace baton::page {

struct Proxy {
    /// Empty for none. It has no userinfo.
    QUrl server;
    /// Chromium's rules for the hosts that are reached directly, with commas.
    QString bypass;
    QString user;
    QString password;
};

/// Where a started browser has its windows.
enum class Screen {
    /// On a display of its own, which nobody sees. Without a display server, the browser is headless.
    Private,
    /// The browser is headless.
    None,
    /// On the broker's desktop, or on a display of its own if the broker has none.
    Desktop
};

struct LaunchOptions {
    Screen screen = Screen::Private;
    QSize viewport{1280, 800};
    /// Otherwise only the first window is made to fit `viewport` exactly, which is quicker.
    bool fitsEveryWindow = false;
    /// Device pixels per CSS pixel.
    double scale = 1;
    QString userAgent;
    /// A language tag, such as `de-CH`.
    QString locale;
    /// An IANA name.
    QString timeZone;
    Proxy proxy;
    /// The launcher takes them from the settings.
    std::vector<ClientCertificate> clientCertificates;
    /// They go to the browser's own folder instead of the user's.
    bool confinesDownloads = false;
    /// Also listens on a loopback port, as an agent's own browser would. The broker never sets this.
    bool debuggingPort = false;
};

} // namespace baton::page
