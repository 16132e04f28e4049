#pragma once

#include "core/types/EnumNames.h"
#include "core/platform/Home.h"
#include "core/errors/Language.h"
#include "core/net/ListenAddress.h"
#include "core/types/Time.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

namespace baton {

enum class ThemeChoice { System, Light, Dark };
constexpr auto namesOf(ThemeChoice /*tag*/) {
    return std::array{"system", "light", "dark"};
}

enum class LogLevel { Debug, Info, Warning };
constexpr auto namesOf(LogLevel /*tag*/) {
    return std::array{"debug", "info", "warning"};
}

/// What settings.json says. Names, defaults and ranges are in the one table of Settings.cpp.
struct Settings {
    ListenAddress listen;
    QString tlsCertificate;
    QString tlsKey;
    bool behindProxy{};
    /// An origin.
    QString publicUrl;
    QStringList attachHosts;
    QString chromium;
    QString vaultKeyFile;
    QString caFile;
    int maxBrowsers{};
    int maxOpenRequests{};
    Duration idleTimeout{};
    Duration consoleGrace{};
    Duration agentGrace{};
    Duration browserGrace{};
    bool allowFileUrls{};
    bool keepPictures{};
    /// 0 keeps them for ever.
    Duration historyAge{};
    Duration pictureAge{};
    int jpegQuality{};
    LogLevel logLevel{};
    ThemeChoice theme{};
    Language language{};
    /// By action. The console checks them.
    QMap<QString, QString> keys;
    bool desktopNotifications{};
    bool notificationSound{};

    bool hasTls() const { return !tlsCertificate.isEmpty(); }
    /// Whether other machines can reach the broker.
    bool isShared() const;
    /// Throws unless what passes through the broker would be safe on its way.
    void requireSafeListening() const;

    /// The defaults if there is no file.
    static Settings load(const Home& home);
    static Settings parse(const QByteArray& text);
    static QStringList names();
    /// Changes these in the file, and keeps the others.
    static void store(const Home& home, const QJsonObject& changes);
};

} // namespace baton
