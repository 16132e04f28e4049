#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/operator/TabViewers.h"
#include "core/api/console/ChangeBroadcaster.h"
#include "core/api/cdp/InspectorRoute.h"
#include "core/api/cdp/DebugPorts.h"
#include "core/api/native/Prometheus.h"
#include "core/settings/Endpoint.h"
#include "core/async/Workers.h"
#include "core/http/Server.h"

#include <QLockFile>

namespace baton::api {

/// The right to be the one broker of a home. The system takes it back from a process that dies.
class HomeLock {
public:
    /// Null if another broker has it.
    static std::unique_ptr<HomeLock> acquire(const Home& home);
    explicit HomeLock(const Home& home) : file_(home.lockFile("broker")) {}

private:
    QLockFile file_;
};

/// A listening broker with all its APIs. Once it exists, endpoint.json leads to it.
class Service {
public:
    Service(std::unique_ptr<HomeLock> lock, const Home& home, const Settings& settings);
    ~Service();

    QString url() const { return server_.url(); }

    /// Of its certificate; empty with no TLS.
    const QString& fingerprint() const { return endpoint_.fingerprint; }
    /// Empty unless notifications.json has a mistake.
    const QString& notificationsError() { return broker_.notifier().fileError(); }
    /// Gives each new challenge, with the link that answers it.
    void onChallenge(const std::function<void(const Takeover&, const QString& link)>& announce);
    /// No session is open, and no console is connected.
    bool isUnused();

    /// Await this before ending the event loop, so that waiting agents get their answers.
    Task<> prepareToStop();

private:
    Task<http::Response> acceptConsole(Call call);

    /// Where a person goes for a takeover: to its page, or to answer its challenge.
    QString linkTo(const Takeover& takeover) const;

    std::optional<QSslConfiguration> tls_;
    std::unique_ptr<HomeLock> lock_;
    broker::Broker broker_;
    Endpoint endpoint_;
    TicketSigner tickets_;
    ApiRouter router_;
    InspectorRoute inspections_{router_};
    TabViewers viewers_;
    ChangeBroadcaster changes_{broker_};
    Workers tileWorkers_;
    http::Server server_;
    QObject consoles_;
    Prometheus prometheus_{router_, consoles_};
    QObject gatewayClients_;
    DebugPorts debugPorts_{router_, gatewayClients_};
};

} // namespace baton::api
