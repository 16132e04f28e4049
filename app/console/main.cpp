#include "app/CommandLine.h"
#include "app/console/Console.h"
#include "core/json/Json.h"
#include "core/platform/Log.h"
#include "core/platform/Process.h"
#include "ui/locale/Translation.h"
#include "ui/shell/SingleInstance.h"

#include <QApplication>
#include <QMessageBox>

#include <unistd.h>

namespace {

using namespace baton;

struct Options {
    std::string listen;
    std::string attach;
    std::string broker;
    std::string link;
    bool demo = false;
};

int runConsole(const Options& options) {
    const Home home = Home::fromEnvironment();
    useLanguage(Language::System); // For a mistake in the settings.
    Settings settings = Settings::load(home);
    const ui::Translation translation(settings.language);
    if (!options.listen.empty())
        settings.listen = ListenAddress::parse(QString::fromStdString(options.listen), "--listen");
    home.create();

    const QString brokerUrl =
        options.broker.empty() ? qEnvironmentVariable("BATON_URL") : QString::fromStdString(options.broker);
    const auto commandLine = json::object("link", QString::fromStdString(options.link), "attach",
                                          QString::fromStdString(options.attach), "demo", options.demo);
    ui::SingleInstance instance(home, brokerUrl);
    if (!instance.claim(commandLine))
        return app::Success;

    log::open(home.logFile("console"), nameOf(settings.logLevel));
    app::Console console(home, settings, brokerUrl);
    console.actOn(commandLine);
    QObject::connect(&instance, &ui::SingleInstance::received, &console, [&console](const QJsonObject& more) {
        console.bringForward();
        console.actOn(more);
    });
    process::onTermination(&console, [&console] { console.quit(); });
    const int code = QApplication::exec();
    if (const auto& failure = console.failure())
        throw Error(ErrorCode::Unavailable, failure->cause(), failure->remedy());
    return code;
}

int run(int argc, char** argv) {
    Options options;
    CLI::App program("The operator's console. BATON_HOME says where its settings and data are.", "baton");
    program
        .add_option("--listen", options.listen, "Where the built-in broker listens; port 0 picks a free one")
        ->type_name("HOST:PORT");
    program.add_flag("--demo", options.demo, "Start an agent that needs help with a sign-in");
    program.add_option("--attach", options.attach, "Attach a running Chromium")->type_name("CDP_URL");
    program.add_option("--broker", options.broker, "Use this broker, with BATON_TOKEN")->type_name("URL");
    program.add_option("link", options.link, "Open a request or a session")
        ->type_name("baton://LINK")
        ->check([](const std::string& text) {
            return text.starts_with("baton://") ? "" : "must start with baton://";
        });
    if (const auto code = app::parse(program, argc, argv))
        return *code;
    if (!process::hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw Error(ErrorCode::Unavailable, "There is no display.",
                    "Start Baton in a desktop session, or run \"batonctl serve\".");

    app::useUtf8();
    const QApplication application(argc, argv);
    QApplication::setApplicationName("baton");
    QApplication::setDesktopFileName("baton");
    QApplication::setQuitOnLastWindowClosed(false);
    try {
        return runConsole(options);
    } catch (const Error& error) {
        std::fprintf(stderr, "baton: %s\n", error.what());
        // Started from a menu or a link, there is no terminal to read that in.
        if (argc == 1 + !options.link.empty() && ::isatty(STDERR_FILENO) == 0) {
            QMessageBox box(QMessageBox::NoIcon, "Baton", error.forPerson());
            box.setTextFormat(Qt::PlainText);
            box.exec();
        }
        return error.code() == ErrorCode::Validation ? app::Usage : app::Failure;
    }
}

} // namespace

int main(int argc, char** argv) {
    return baton::app::guarded("baton", [&] { return run(argc, argv); });
}
