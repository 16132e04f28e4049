#include "app/ExitCode.h"
#include "app/ctl/Commands.h"
#include "app/ctl/Streams.h"
#include "core/base/Endpoint.h"
#include "core/base/Json.h"
#include "core/base/Settings.h"
#include "core/browser/Browser.h"
#include "core/client/Api.h"
#include "core/http/Server.h"
#include "core/vault/KeySource.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QLocalSocket>
#include <QStandardPaths>

namespace baton::ctl {
namespace {

// Each check says what it found, or throws an error with the remedy.

Task<QString> checkBrowser(Settings settings) {
    const QString path = browser::findChromium(settings.chromium);
    const browser::LaunchOptions options;
    auto* process = new browser::BrowserProcess(path, options, "baton-doctor", qApp);
    co_await browser::Browser::start(process, options, settings.jpegQuality);
    co_return path + " starts and answers.";
}

Task<QString> checkKeychain(Settings settings) {
    const auto keys = vault::makeKeySource(settings.vaultKeyFile);
    co_await keys->probe();
    co_return settings.vaultKeyFile.isEmpty() ? "An entry was written, read back and deleted."
                                              : "The key file takes its place.";
}

bool accepts(const QString& socketPath) {
    QLocalSocket socket;
    socket.connectToServer(socketPath);
    return socket.waitForConnected(1000);
}

Task<QString> checkDisplay() {
    const QString x11 = qEnvironmentVariable("DISPLAY");
    const QString wayland = qEnvironmentVariable("WAYLAND_DISPLAY");
    if (!wayland.isEmpty() && accepts(QDir(qEnvironmentVariable("XDG_RUNTIME_DIR")).filePath(wayland)))
        co_return "Wayland answers at " + wayland + '.';
    if (x11.startsWith(':') && accepts("/tmp/.X11-unix/X" + x11.mid(1).section('.', 0, 0)))
        co_return "X11 answers at " + x11 + '.';
    if (!x11.isEmpty() && !x11.startsWith(':'))
        co_return "X11 is on the network at " + x11 + ", and was not tried.";
    if (!x11.isEmpty() || !wayland.isEmpty())
        throw Error(ErrorCode::Unavailable,
                    QString("The display %1 does not answer.").arg(x11.isEmpty() ? wayland : x11),
                    "Run Baton inside a desktop session, or unset DISPLAY and WAYLAND_DISPLAY on a server.");
    if (QStandardPaths::findExecutable("Xvfb").isEmpty())
        throw Error(
            ErrorCode::Unavailable, "There is no display, and no Xvfb.",
            "The console needs a desktop session. On a server, install xvfb for browsers with a window.");
    co_return "There is none. The console needs one; \"batonctl serve\" does not, and gives browsers an "
              "Xvfb.";
}

Task<QString> checkPort(Home home, Settings settings) {
    if (const auto endpoint = Endpoint::read(home)) {
        const client::BrokerAddress address{endpoint->url, endpoint->agentToken, endpoint->fingerprint};
        client::Api api([address] { return address; });
        bool serving = true;
        co_await detach(api.call("GET", "/api/me").then([](const QJsonObject& /*me*/) {}),
                        [&serving](const Error& /*error*/) { serving = false; });
        if (serving)
            co_return "This home's broker is listening on " + endpoint->url + '.';
    }
    settings.requireSafeListening();
    const http::Server probe(settings.listen, {});
    co_return settings.listen.toString() + " is free.";
}

Task<QJsonObject> outcome(QString name, Task<QString> check) {
    try {
        const QString found = co_await check;
        co_return json::object("name", name, "ok", true, "detail", found);
    } catch (const Error& error) {
        co_return json::object("name", name, "ok", false, "detail", error.cause(), "remedy", error.remedy());
    }
}

} // namespace

Task<int> doctor(Home home, bool asJson) {
    const Settings settings = Settings::load(home);
    std::vector<Task<QJsonObject>> running;
    running.push_back(outcome("browser", checkBrowser(settings)));
    running.push_back(outcome("keychain", checkKeychain(settings)));
    running.push_back(outcome("display", checkDisplay()));
    running.push_back(outcome("port", checkPort(home, settings)));

    QJsonArray checks;
    bool healthy = true;
    for (Task<QJsonObject>& each : running) {
        const QJsonObject check = co_await each;
        const bool ok = check[u"ok"].toBool();
        healthy = healthy && ok;
        checks.append(check);
        if (asJson)
            continue;
        print((ok ? "ok    " : "FAIL  ") + check[u"name"].toString().leftJustified(10) +
              check[u"detail"].toString());
        if (!ok)
            print(QString(16, ' ') + check[u"remedy"].toString());
    }
    if (asJson)
        printJson(json::object("ok", healthy, "checks", checks));
    co_return healthy ? app::Success : app::Failure;
}

} // namespace baton::ctl
