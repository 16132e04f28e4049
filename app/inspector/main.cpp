#include "app/CommandLine.h"
#include "core/errors/Message.h"
#include "core/platform/Process.h"
#include "core/settings/Settings.h"

#include <QApplication>
#include <QSocketNotifier>
#include <QUrlQuery>
#include <QWebEngineView>

#include <unistd.h>

#include <iostream>

namespace {

using namespace baton;

int run(int argc, char** argv) {
    CLI::App program("Chrome DevTools for one page, in a window of its own.", "baton-inspector");
    program.footer("The browser must allow the origin devtools://devtools (--remote-allow-origins).");
    std::string address;
    program
        .add_option("page", address,
                    "The page's CDP WebSocket, as /json/list gives it. With -, it is read from standard "
                    "input, whose end closes the window")
        ->type_name("WS_URL")
        ->required()
        ->check([](const std::string& text) {
            return text == "-" || text.starts_with("ws://") ? "" : "must start with ws://";
        });
    if (const auto code = app::parse(program, argc, argv))
        return *code;

    const bool isPiped = address == "-";
    if (isPiped)
        std::getline(std::cin, address);
    if (process::isRoot())
        qputenv("QTWEBENGINE_DISABLE_SANDBOX", "1");
    app::useUtf8();
    const QApplication application(argc, argv);
    useLanguage(Settings::load(Home::fromEnvironment()).language);
    QSocketNotifier ending(STDIN_FILENO, QSocketNotifier::Read);
    ending.setEnabled(isPiped);
    QObject::connect(&ending, &QSocketNotifier::activated, &application, [] { QApplication::exit(); });
    // WebEngine's own DevTools, because the browser's copy may be too new for WebEngine to run.
    QUrl devTools("devtools://devtools/bundled/devtools_app.html");
    devTools.setQuery(QUrlQuery{{"ws", QString::fromStdString(address).section("://", 1)}});
    QWebEngineView view;
    view.setWindowTitle(Message("Baton inspector").translated());
    view.resize(1100, 700);
    view.load(devTools);
    view.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    return baton::app::guarded("baton-inspector", [&] { return run(argc, argv); });
}
