#include "core/server/Service.h"

#include "core/api/console/ConsolePeer.h"
#include "core/api/links/CodePage.h"
#include "core/api/feather/Routes.h"
#include "core/api/cdp/GatewayRoutes.h"
#include "core/api/native/HistoryRoutes.h"
#include "core/api/native/NotifyRoutes.h"
#include "core/api/native/FileRoutes.h"
#include "core/api/native/JournalRoutes.h"
#include "core/api/links/LinkPages.h"
#include "core/api/native/TakeoverRoutes.h"
#include "core/api/native/SessionRoutes.h"
#include "core/api/native/StateRoutes.h"
#include "core/api/native/TokenRoutes.h"
#include "core/platform/Files.h"
#include "core/platform/Log.h"
#include "core/platform/Process.h"
#include "core/net/Tls.h"
#include "core/broker/Permissions.h"

#include <QFile>
#include <QJsonArray>

#include <sys/file.h>

namespace baton::api {
namespace {

std::optional<QSslConfiguration> tlsOf(const Settings& settings) {
    settings.requireSafeListening();
    if (!settings.hasTls())
        return std::nullopt;
    return tls::serverConfiguration(settings.tlsCertificate, settings.tlsKey);
}

template <class... Messages>
QJsonArray typesOf(const std::variant<Messages...>& /*tag*/) {
    return {Messages::type...};
}

/// QLockFile's owner also holds a lock of the system's on its file.
bool isHeld(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && ::flock(file.handle(), LOCK_SH | LOCK_NB) != 0;
}

Endpoint keepTokens(const Home& home, broker::Tokens& tokens) {
    const Endpoint last = Endpoint::read(home).value_or(Endpoint());
    return {{},
            tokens.keepBuiltIn(Role::Agent, last.agentToken),
            tokens.keepBuiltIn(Role::Admin, last.adminToken)};
}

} // namespace

std::unique_ptr<HomeLock> HomeLock::acquire(const Home& home) {
    auto lock = std::make_unique<HomeLock>(home);
    lock->file_.setStaleLockTime(0);
    if (lock->file_.tryLock())
        return lock;
    // On a full disk, Qt cannot clear away a dead broker's file, and reports it as a live one's.
    if (!isHeld(lock->file_.fileName()))
        requireRoomIn(home.folder());
    if (lock->file_.error() == QLockFile::LockFailedError)
        return nullptr;
    throw Error(ErrorCode::Unavailable, QString("Baton cannot write in %1.").arg(home.folder()),
                "Check the folder's permissions and free space.");
}

Service::Service(std::unique_ptr<HomeLock> lock, const Home& home, const Settings& settings)
    : tls_(tlsOf(settings)), lock_(std::move(lock)), broker_(home, settings, systemNow),
      endpoint_(keepTokens(home, broker_.tokens())), tickets_(endpoint_.adminToken, systemNow),
      router_(broker_, tickets_), server_(settings.listen, router_.site(), tls_) {
    process::prepareToServe();
    addSessionRoutes(router_, debugPorts_);
    addFileRoutes(router_);
    addTakeoverRoutes(router_);
    addJournalRoutes(router_);
    addStateRoutes(router_);
    addTokenRoutes(router_);
    addHistoryRoutes(router_);
    addNotifyRoutes(router_);
    addGatewayRoutes(router_, gatewayClients_);
    addLinkPages(router_);
    for (const auto add : {feather::addSessionRoutes, feather::addPageRoutes, feather::addHandoffRoutes,
                           feather::addEventRoute, feather::addCodePage})
        add(router_);
    router_.add("GET", protocol::path, [this](Call call) { return acceptConsole(std::move(call)); });
    router_.add("GET", "/api/routes", [this](const Call& /*call*/) {
        return http::ready(http::Response::json({{"routes", QJsonArray::fromStringList(router_.routes())},
                                                 {"messages", typesOf(protocol::Command())}}));
    });
    router_.addPublic("/api/openapi.json", [](const http::Request& /*request*/) {
        http::Response description = http::Response::json({});
        description.body = readFile(":/api/openapi.json");
        return description;
    });
    router_.addPublic("/health", [](const http::Request& /*request*/) {
        // The last two are where Feather's clients look.
        return http::Response::json({{"status", "ok"},
                                     {"version", BATON_VERSION},
                                     {"ok", true},
                                     {"data", QJsonObject{{"status", "ok"}}}});
    });

    endpoint_.url = url();
    if (tls_)
        endpoint_.fingerprint = tls::fingerprintOf(tls_->localCertificate());
    endpoint_.write(home);
    broker_.notifier().start(std::bind_front(&Service::linkTo, this));
    log::info("Baton " BATON_VERSION " is listening on " + url());
}

Service::~Service() {
    qDeleteAll(QObjectList(consoles_.children()));
}

void Service::onChallenge(const std::function<void(const Takeover&, const QString&)>& announce) {
    QObject::connect(&broker_.takeovers().queue(), &broker::Queue::added, &server_,
                     [this, announce](const Takeover& takeover) {
                         if (takeover.request.challenge)
                             announce(takeover, linkTo(takeover));
                     });
}

QString Service::linkTo(const Takeover& takeover) const {
    const QString base = broker_.settings().publicUrl.isEmpty() ? url() : broker_.settings().publicUrl;
    return takeover.request.challenge && isOpen(takeover.state.status)
               ? feather::codeLink(tickets_, base, takeover.id)
               : base + "/t/" + takeover.linkSecret;
}

bool Service::isUnused() {
    return consoles_.children().isEmpty() && broker_.sessions().all().empty();
}

Task<> Service::prepareToStop() {
    log::info("Stopping");
    co_await broker_.closeStartedSessions();
    broker_.stopBackgroundWork();
    // Waiting calls are answered from the event loop.
    co_await sleepFor(1ms);
    const Deferred<> synced = broker_.synced();
    co_await synced.settled();
    co_await sleepFor(1ms);
}

Task<http::Response> Service::acceptConsole(Call call) {
    require(call.who, broker::Action::Operate);
    if (!call.request.wantsWebSocket())
        throw Error(ErrorCode::Validation, "This route is a WebSocket.");
    return http::ready({.upgrade = [this, call](QWebSocket* socket) {
        new ConsolePeer(socket, call, {inspections_, viewers_, changes_, tileWorkers_}, &consoles_);
    }});
}

} // namespace baton::api
