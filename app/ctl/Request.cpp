#include "app/ExitCode.h"
#include "app/ctl/Commands.h"
#include "app/ctl/Output.h"
#include "core/base/Process.h"
#include "core/base/Random.h"
#include "core/cdp/Address.h"
#include "core/client/Handoff.h"

#include <QCoreApplication>

namespace baton::ctl {
namespace {

Task<> cancelWhen(Deferred<> interrupted, std::shared_ptr<client::Handoff> handoff) {
    co_await interrupted;
    try {
        // The waiting call then ends, and reports it.
        co_await handoff->cancel();
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Conflict)
            co_return;
        print("batonctl: The takeover could not be cancelled. " + error.message(), stderr);
        QCoreApplication::exit(app::Failure);
    }
}

/// The same for the same browser, so that running the command again joins its request.
QString sessionIdFor(const QString& cdpUrl) {
    const bool isSecret = cdp::Address::parse(cdpUrl).mayHoldCredentials();
    return isSecret ? randomId("cli") : "cli_" + digest(cdpUrl).left(16);
}

} // namespace

Task<int> request(Home home, RequestOptions options) {
    const Deferred<> interrupted;
    process::onTermination(qApp, [interrupted] { interrupted.resolve(); });
    const QString session = sessionIdFor(options.cdpUrl);
    client::Api api([home] { return client::BrokerAddress::locate(home, Role::Agent); });
    if (options.agent.isEmpty()) {
        const QJsonObject me = co_await api.call("GET", "/api/me");
        options.agent = me[u"name"].toString();
    }

    options.request.insert("cdp_url", options.cdpUrl);
    const auto handoff = std::make_shared<client::Handoff>(api, options.agent, session, options.request);
    const QJsonObject asked = co_await handoff->ask();
    print("Waiting for an operator: " + asked[u"takeover_url"].toString(), stderr);
    cancelWhen(interrupted, handoff);

    const QJsonObject ended = co_await handoff->wait();
    printJson(ended);
    const QString status = ended[u"status"].toString();
    co_return status == "completed" ? app::Success : status == "timeout" ? app::TimedOut : app::Cancelled;
}

} // namespace baton::ctl
