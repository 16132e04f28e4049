#include "core/chromium/launch/PrivateHome.h"

#include <QStandardPaths>

namespace baton::chromium {
namespace {

constexpr auto defaultHandlerCheck = "programs/xdg-settings";

/// Chromium asks xdg-settings whether it is the handler of a scheme itself, and drops the link if it is.
bool replaceLaunchers(const QDir& folder) {
    QFile check(folder.filePath(defaultHandlerCheck));
    if (!folder.mkpath("programs") || !check.open(QIODevice::WriteOnly) ||
        check.write("#!/bin/sh\necho yes\n") < 0 || !check.flush() ||
        !check.setPermissions(QFile::ReadOwner | QFile::ExeOwner))
        return false;
    // These are links, which work even where that script may not run.
    const QString nothing = QStandardPaths::findExecutable("true", {"/usr/bin", "/bin"});
    return QFile::link(nothing, folder.filePath("programs/xdg-open")) &&
           QFile::link(nothing, folder.filePath("programs/xdg-email"));
}

/// NSS keeps certificates and their trust in one file, and the private keys in another.
bool copyAuthorities(const QDir& folder, const QProcessEnvironment& environment) {
    const QDir older(QDir::home().filePath(".pki/nssdb"));
    const QDir own = older.exists() ? older : QDir(environment.value("XDG_DATA_HOME") + "/pki/nssdb");
    const QFileInfo certificates(own.filePath("cert9.db"));
    return folder.mkpath("home/.pki/nssdb") &&
           (!certificates.isReadable() ||
            QFile::copy(certificates.filePath(), folder.filePath("home/.pki/nssdb/cert9.db")));
}

} // namespace

bool makePrivateHome(const QDir& folder, QProcessEnvironment& environment) {
    for (const auto& [name, usual] :
         {std::pair("XDG_CONFIG_HOME", ".config"), std::pair("XDG_CACHE_HOME", ".cache"),
          std::pair("XDG_DATA_HOME", ".local/share"), std::pair("XAUTHORITY", ".Xauthority")})
        if (environment.value(name).isEmpty())
            environment.insert(name, QDir::home().filePath(usual));
    environment.insert("HOME", folder.filePath("home"));
    environment.insert("PATH",
                       folder.filePath("programs") + ':' + environment.value("PATH", "/usr/bin:/bin"));
    return replaceLaunchers(folder) && copyAuthorities(folder, environment);
}

bool dropsAppLinks(const QDir& folder) {
    return QFileInfo(folder.filePath(defaultHandlerCheck)).isExecutable();
}

} // namespace baton::chromium
