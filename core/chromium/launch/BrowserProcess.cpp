#include "core/chromium/launch/BrowserProcess.h"

#include "core/chromium/cdp/PipeTransport.h"
#include "core/json/Json.h"
#include "core/platform/Files.h"
#include "core/platform/Process.h"
#include "core/platform/Random.h"

#include <QDataStream>
#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace baton::chromium {
namespace {

constexpr int shutdownMs = 5000;

QStringList flagsFor(const page::LaunchOptions& options, const QString& folder) {
    QStringList flags{
        "--remote-debugging-pipe", "--user-data-dir=" + folder + "/profile", "--no-first-run",
        "--no-default-browser-check", "--disable-gpu", "--disable-quic", "--disable-background-networking",
        "--disable-component-update", "--disable-sync",
        // Every window loads the address bar's popups as two more pages, which costs a second of CPU.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
        // A cache would keep the address of a GET form, and each answer that repeats what was sent.
        "--disk-cache-dir=/dev/null",
        // The profile is thrown away, so it must not use the person's keychain.
        "--password-store=basic", QString("--force-device-scale-factor=%1").arg(options.scale),
        QString("--window-size=%1,%2").arg(options.viewport.width()).arg(options.viewport.height())};
    if (options.headless)
        flags << "--headless";
    if (!options.userAgent.isEmpty())
        flags << "--user-agent=" + options.userAgent;
    if (!options.locale.isEmpty())
        flags << "--lang=" + options.locale << "--accept-lang=" + options.locale;
    // As with Playwright, loopback addresses go through the proxy too, unless a later rule names them.
    if (!options.proxy.server.isEmpty())
        flags << "--proxy-server=" + options.proxy.server.toString(QUrl::FullyEncoded)
              << "--proxy-bypass-list=<-loopback>," + options.proxy.bypass;
    if (options.debuggingPort)
        flags << "--remote-debugging-port=0";
    if (process::isRoot())
        flags << "--no-sandbox";
    return flags << "about:blank";
}

/// Sets up a profile that writes nothing of what is typed into forms. Cookies and sites' storage work as
/// usual.
bool makeProfile(const QDir& folder, const page::LaunchOptions& options, const QString& files) {
    // The files are not synced, since the profile is thrown away.
    const auto write = [&](const char* name, const QByteArray& content = {}) {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush();
    };
    QJsonObject preferences{
        {"autofill", json::object("profile_enabled", false, "credit_card_enabled", false)},
        {"credentials_enable_service", false},
        {"history", json::object("saving_disabled", true)}};
    // Otherwise a page could use WebRTC to learn the machine's own address.
    if (!options.proxy.server.isEmpty())
        preferences.insert("webrtc", json::object("ip_handling_policy", "disable_non_proxied_udp"));
    if (options.confinesDownloads)
        preferences.insert("download", json::object("default_directory", files));
    // No preference turns off the files for restoring tabs, which hold every field, or the two lists of
    // visited addresses. Chromium does without each if a file has its folder's name, or the other way round.
    return folder.mkpath("Default/Favicons") && write("Default/Sessions") &&
           write("Default/Sessions_Encrypted") && write("segmentation_platform") &&
           write("Default/Preferences", json::compact(preferences));
}

QString findXvfb() {
    const QString path = QStandardPaths::findExecutable("Xvfb");
    if (path.isEmpty())
        throw Error(ErrorCode::BrowserUnreachable,
                    "A browser with a window needs a display, and the broker has none.",
                    "Install Xvfb (sudo apt install xvfb), set DISPLAY, or use \"headless\": true.");
    return path;
}

/// An Xauthority file with one random cookie for any display, which keeps other users off this one.
QByteArray xAuthority() {
    QByteArray file;
    QDataStream out(&file, QIODevice::WriteOnly);
    out << quint16{0xffff}; // any address family
    for (const QByteArray& field :
         {QByteArray(), QByteArray(), QByteArray("MIT-MAGIC-COOKIE-1"), randomBytes(16)}) {
        out << static_cast<quint16>(field.size());
        out.writeRawData(field.constData(), static_cast<int>(field.size()));
    }
    return file;
}

Error cannotStart(const Message& reason) {
    return {ErrorCode::BrowserUnreachable, Message("Chromium did not start: %1").arg(reason),
            "Run \"batonctl doctor\" to check it."};
}

} // namespace

QString findChromium(const QString& setting) {
    const QStringList names = setting.isEmpty() ? QStringList{"chromium", "chromium-browser", "google-chrome",
                                                              "google-chrome-stable"}
                                                : QStringList{setting};
    for (const QString& name : names)
        if (const QString path = QStandardPaths::findExecutable(name); !path.isEmpty())
            return path;
    if (!setting.isEmpty())
        throw Error(ErrorCode::BrowserUnreachable,
                    Message("The \"chromium\" setting names no program: %1.").arg(setting),
                    "Correct it in settings.json, or remove it to search PATH.");
    throw Error(ErrorCode::BrowserUnreachable, "Chromium is not on PATH.",
                "Install it (sudo apt install chromium), or name it as \"chromium\" in settings.json.");
}

void removeStaleProfiles(const QString& tag) {
    for (const QFileInfo& stale : QDir::temp().entryInfoList({tag + "-*"}, QDir::Dirs | QDir::NoSymLinks))
        if (stale.ownerId() == ::geteuid())
            QDir(stale.filePath()).removeRecursively();
}

BrowserProcess::BrowserProcess(const QString& chromium, const page::LaunchOptions& options,
                               const QString& tag, QObject* parent)
    : QObject(parent) {
    const QString xvfb = options.headless || process::hasDisplay() ? QString() : findXvfb();
    QTemporaryDir folder(QDir::temp().filePath(tag + "-XXXXXX"));
    folder_ = folder.filePath("files");
    if (!folder.isValid() || !makeProfile(QDir(folder.filePath("profile")), options, folder_))
        throw Error(ErrorCode::BrowserUnreachable,
                    Message("Chromium's profile cannot be made in %1.").arg(QDir::tempPath()),
                    "Check the folder's permissions and free space.");
    makePrivateFolder(folder_);
    if (!xvfb.isEmpty())
        writePrivateFile(folder.filePath("Xauthority"), xAuthority());

    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw cannotStart(Message::verbatim(qt_error_string() + '.'));
    transport_ = makeLater<cdp::PipeTransport>(ends[0]);

    auto environment = QProcessEnvironment::systemEnvironment();
    environment.remove("BATON_TOKEN");
    environment.insert("TMPDIR", folder.path()); // A killed Chromium leaves its temporary files behind.
    if (!options.timeZone.isEmpty())
        environment.insert("TZ", options.timeZone);
    keeper_.setProcessEnvironment(environment);
    keeper_.setStandardOutputFile(QProcess::nullDevice());
    keeper_.setReadChannel(QProcess::StandardError);
    keeper_.setChildProcessModifier([theirs = ends[1]] {
        ::setsid(); // Ctrl+C in the broker's terminal must not end the keeper before its work is done.
        const int spare = ::fcntl(theirs, F_DUPFD_CLOEXEC, 5);
        ::dup2(spare, 3);
        ::dup2(spare, 4);
    });
    connect(&keeper_, &QProcess::readyReadStandardError, this, &BrowserProcess::readErrors);
    keeper_.start(
        "/bin/sh",
        QStringList{"-c", readFile(":/shell/keeper.sh"), "baton-keeper", folder.path(), xvfb, chromium}
            << flagsFor(options, folder.path()));
    ::close(ends[1]);
    folder.setAutoRemove(keeper_.state() == QProcess::NotRunning);
}

BrowserProcess::~BrowserProcess() {
    keeper_.disconnect(this);
    keeper_.closeWriteChannel();
    if (keeper_.state() != QProcess::NotRunning)
        keeper_.waitForFinished(shutdownMs);
}

void BrowserProcess::end() {
    connect(&keeper_, &QProcess::finished, this, &QObject::deleteLater);
    keeper_.closeWriteChannel();
    if (keeper_.state() == QProcess::NotRunning)
        deleteLater();
}

Error BrowserProcess::startFailure() {
    keeper_.waitForReadyRead(0);
    return cannotStart(lastError_.isEmpty() ? Message("it gave no answer.") : Message::verbatim(lastError_));
}

void BrowserProcess::readErrors() {
    static const QString listening = "DevTools listening on ";
    while (keeper_.canReadLine()) {
        const QString line = QString::fromUtf8(keeper_.readLine()).trimmed();
        if (line.startsWith(listening))
            debuggingUrl_.resolve(line.mid(listening.size()));
        else if (!line.isEmpty())
            lastError_ = line.left(500);
    }
}

} // namespace baton::chromium
