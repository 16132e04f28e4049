#include "app/console/Console.h"

#include "app/ExitCode.h"
#include "ui/shell/QuitQuestion.h"

#include <QApplication>

namespace baton::app {
namespace {

client::Locator locator(const Home& home, Role role, const QString& brokerUrl) {
    return [=] { return client::BrokerAddress::locate(home, role, brokerUrl); };
}

Task<> putBackHeld(client::Mirror* mirror) {
    if (!mirror->held())
        co_return;
    const protocol::PutBack command{{mirror->held()->id}};
    co_await mirror->link().call(command);
}

} // namespace

Console::Console(const Home& home, const Settings& settings, const QString& brokerUrl)
    : theme_(settings.theme), link_(locator(home, Role::Admin, brokerUrl)),
      demo_(locator(home, Role::Agent, brokerUrl), settings.chromium) {
    connectToBroker(home, settings, brokerUrl);
    connect(&link_, &client::BrokerLink::connectionChanged, this, [this] {
        for (const QJsonObject& wishes : std::exchange(wishes_, {}))
            fulfil(wishes);
    });

    connect(&window_, &ui::MainWindow::closeRequested, this, [this] {
        if (QSystemTrayIcon::isSystemTrayAvailable())
            window_.hide();
        else
            askToQuit();
    });
    connect(&tray_, &ui::Tray::openRequested, this, &Console::bringForward);
    connect(&tray_, &ui::Tray::quitRequested, this, &Console::askToQuit);
    if (settings.desktopNotifications)
        connect(&mirror_, &client::Mirror::arrived, &notifier_, &ui::DesktopNotifier::announce);
    connect(&notifier_, &ui::DesktopNotifier::clicked, this, [this](const QString& id) {
        bringForward();
        window_.showRequest(id);
    });

    connect(&window_, &ui::MainWindow::demoRequested, &demo_, &demo::DemoAgent::start);
    connect(&demo_, &demo::DemoAgent::progressed, this,
            [this](const QString& text) { window_.tell(ui::Tone::Plain, text); });
    connect(&demo_, &demo::DemoAgent::finished, this, [this](bool succeeded, const QString& report) {
        window_.tell(succeeded ? ui::Tone::Good : ui::Tone::Warning, report);
        std::puts(qUtf8Printable(report));
        std::fflush(stdout);
    });
    window_.show();
    tray_.show();
}

void Console::fulfil(const QJsonObject& wishes) {
    if (!link_.isConnected())
        return wishes_.append(wishes);
    if (const QString cdpUrl = wishes[u"attach"].toString(); !cdpUrl.isEmpty())
        window_.attach(cdpUrl);
    if (const QString link = wishes[u"link"].toString(); !link.isEmpty())
        window_.openLink(link);
    if (wishes[u"demo"].toBool())
        demo_.start();
}

Task<> Console::quit() {
    co_await waitAtMost(1s, putBackHeld(&mirror_));
    QApplication::exit(Success);
}

void Console::connectToBroker(const Home& home, const Settings& settings, const QString& brokerUrl) {
    auto lock = brokerUrl.isEmpty() ? api::HomeLock::acquire(home) : nullptr;
    if (!lock)
        return link_.open();
    broker_ = std::make_unique<api::ServiceThread>(std::move(lock), home, settings);
    connect(broker_.get(), &api::ServiceThread::listening, &link_, &client::BrokerLink::open);
    connect(broker_.get(), &api::ServiceThread::failed, this, [this](const QString& message) {
        failure_ = message;
        QApplication::exit(Failure);
    });
    broker_->start();
}

void Console::askToQuit() {
    if (!broker_ || mirror_.sessions().isEmpty()) {
        quit();
        return;
    }
    bringForward();
    ui::askBeforeQuitting(&window_, mirror_, [this] { quit(); });
}

} // namespace baton::app
