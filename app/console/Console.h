#pragma once

#include "core/async/Task.h"
#include "core/demo/DemoAgent.h"
#include "core/server/ServiceThread.h"
#include "ui/shell/Alerts.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Tray.h"
#include "ui/theme/Theme.h"

namespace baton::app {

/// Wires the window to its broker, the tray, notifications and the demo.
class Console : public QObject {
    Q_OBJECT

public:
    /// Runs a broker inside itself, unless `brokerUrl` names one, it belongs to a team, or the home already
    /// has one.
    Console(const Home& home, const Settings& settings, const QString& brokerUrl);
    ~Console() override;

    /// Acts on a command line's `link`, `attach` and `demo`, once there is a connection.
    void actOn(const QJsonObject& commandLine);
    void bringForward() { window_.bringForward(); }
    /// Puts back what the operator holds, and ends the event loop.
    void quit();
    /// Why the built-in broker could not start, which also ends the event loop.
    const std::optional<Error>& failure() const { return failure_; }

private:
    client::BrokerAddress locate() const;
    void connectToBroker();
    Task<> putBackAndExit();
    Task<> rejoinTeam();
    Task<> switchTo(std::optional<client::BrokerAddress> team);
    /// A slot that tells the person of its failure.
    std::function<void()> guarded(const std::function<void()>& work);
    void wireDialogs();
    /// The settings that take effect at once.
    void apply(const Settings& settings);
    void askToQuit();

    Home home_;
    Settings settings_;
    QString brokerUrl_;
    /// Its token is empty until the keychain has given it.
    std::optional<client::BrokerAddress> team_;
    QString keychainProblem_;
    std::unique_ptr<server::ServiceThread> broker_;
    ui::Theme theme_;
    client::BrokerLink link_;
    client::BrokerMirror mirror_{link_};
    ui::MainWindow window_{mirror_};
    ui::Tray tray_{mirror_};
    ui::DesktopNotifier notifier_;
    ui::Alerts alerts_{mirror_, notifier_};
    demo::DemoAgent demo_;
    QList<QJsonObject> pendingCommandLines_;
    std::optional<Error> failure_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::app
