#include "core/api/console/ConsolePeer.h"

#include "core/api/common/Links.h"
#include "core/broker/Permissions.h"
#include "core/platform/Log.h"
#include "core/platform/SharedMemory.h"
#include "core/protocol/Frame.h"
#include "core/stream/LinkMeter.h"
#include "core/types/Limits.h"

#include <unistd.h>

namespace baton::api {
namespace {

using namespace protocol;
using operation::Console;

// However short the grace is set, a busy console gets this long to answer a ping.
constexpr Duration shortestSilence = 5s;

bool offers(const Hello& hello, const char* capability) {
    return std::ranges::count(hello.capabilities, capability) > 0;
}

bool comesFromOwnUser(const http::Request& request) {
    return !request.headers.contains("x-forwarded-for") && !request.headers.contains("forwarded") &&
           request.peerUser && request.peerUser() == ::geteuid();
}

} // namespace

ConsolePeer::ConsolePeer(QWebSocket* socket, const Call& call, operation::Consoles& consoles,
                         ChangeBroadcaster& changes, QObject* parent)
    : QObject(parent), broker_(call.broker), tickets_(call.tickets), baseUrl_(call.baseUrl),
      consoles_(consoles), changes_(changes), who_(call.who), isLocal_(comesFromOwnUser(call.request)),
      socket_(socket, std::max(broker_.consoleGrace().grace(), shortestSilence),
              [this] { return broker_.synced(); }) {
    connect(&socket_, &ConsoleSocket::received, this, &ConsolePeer::receive);
    connect(&socket_, &ConsoleSocket::gone, this, &ConsolePeer::leave);
    // After hello, the console notices a revocation itself.
    call.onRevoked(this, [this] {
        if (!console_)
            socket_.close(Console::revoked());
    });
}

void ConsolePeer::receive(const Command& command, int id, qsizetype bytes) {
    if (!console_) {
        if (const auto* hello = std::get_if<Hello>(&command))
            return greet(*hello);
        return socket_.close({ErrorCode::Validation, "A console must start with hello."});
    }
    console_->submit(command, id, bytes);
    if (console_->waitingBytes() > limits::consoleBacklog) {
        const Error why(ErrorCode::TooMany,
                        "This console has sent commands faster than the broker can store them.");
        log::warning("A console was dropped. " + why.message());
        socket_.close(why);
    }
}

void ConsolePeer::greet(const Hello& hello) {
    if (std::ranges::count(hello.versions, version) == 0)
        return socket_.close(
            {ErrorCode::Validation,
             Message("This broker speaks version %1 of the protocol, and the console does not.").arg(version),
             "Upgrade the older of the two."});
    if (hello.console.isEmpty())
        return socket_.close(Error::invalid("console", "is required"));

    if (offers(hello, keysCapability))
        newestPrompt_ = offers(hello, questionsCapability) ? PromptKind::Notice : PromptKind::SecurityKey;
    console_ = consoles_.arrive(who_, hello.console, optionsFor(hello));
    connect(console_, &Console::succeeded, this, [this](int id, const Result& result) {
        if (id > 0)
            socket_.send(replyWith(id, result));
    });
    connect(console_, &Console::failed, &socket_, &ConsoleSocket::sendError);
    connect(console_, &Console::reported, this, &ConsolePeer::send);
    connect(console_, &Console::frameReady, this,
            [this](const Frame& frame) { socket_.sendFrame(encodeFrame(frame)); });
    connect(console_, &Console::dismissed, &socket_, &ConsoleSocket::close);

    socket_.send(Welcome{version,
                         {jpegCapability, tilesCapability, rectanglesCapability, memoryCapability,
                          keysCapability, questionsCapability},
                         who_.name,
                         who_.role,
                         broker_.now(),
                         std::vector(who_.grants.cbegin(), who_.grants.cend()),
                         inSeconds(broker_.notifier().settings().untakenAfter),
                         broker_.settings().keepPictures});
    tasks_.start(subscribe(console_->holder()));
}

Console::Options ConsolePeer::optionsFor(const Hello& hello) {
    // The console may outlive this peer, so these functions must not refer to it.
    return {.gatewayUrl = [&tickets = tickets_,
                           base = baseUrl_](const QString& key) { return connectUrl(tickets, base, key); },
            .codePageUrl = [&tickets = tickets_,
                            base = baseUrl_](const QString& id) { return codeLink(tickets, base, id); },
            .inspectorPath = [](const QString& ticket) { return QString(ApiRouter::inspectorPath + ticket); },
            .reception = receptionFor(hello)};
}

stream::Reception ConsolePeer::receptionFor(const Hello& hello) {
    if (isLocal_ && offers(hello, memoryCapability)) {
        if (const auto memory = SharedMemory::create(sharedPixels * qsizetype{sizeof(quint32)})) {
            const auto& [process, descriptor, nonce] = memory->address();
            socket_.sendFrame(encodeOffer({process, descriptor, nonce}));
            return {.memory = memory};
        }
    }
    if (!offers(hello, tilesCapability))
        return {};
    const auto meter = std::make_shared<stream::LinkMeter>();
    // Only the first ping is sure to find the link empty.
    connect(
        &socket_, &ConsoleSocket::roundTrip, this, [meter](Duration time) { meter->noteRoundTrip(time); },
        Qt::SingleShotConnection);
    socket_.ping();
    return {.meter = meter, .takesRectangles = offers(hello, rectanglesCapability)};
}

Task<> ConsolePeer::subscribe(Holder holder) {
    const Lease turn = co_await changes_.snapshotTurn();
    if (socket_.hasEnded())
        co_return;
    socket_.sendChange(changes_.snapshotFor(who_, holder));
    socket_.holdUntilSent(turn);
    connect(&broker_.logins(), &broker::Logins::changed, this, [this] { socket_.send(LoginsChanged()); });
    connect(&changes_, &ChangeBroadcaster::takeoverChanged, this,
            [this, holder](const Takeover& takeover, const QString& record) {
                socket_.sendChange(encodeTakeoverChange(
                    ++lastChange_, ChangeBroadcaster::recordFor(holder, takeover, record)));
            });
    connect(&changes_, &ChangeBroadcaster::sessionChanged, this,
            [this](const SessionRecord& session, const QString& record) {
                if (permits(who_, broker::Action::UseSession, session))
                    socket_.sendChange(encodeSessionChange(++lastChange_, record));
            });
}

void ConsolePeer::send(const Event& event) {
    if (const auto* hint = std::get_if<Hint>(&event))
        return hints_.pass(*hint);
    // An older console hangs up on a kind of prompt that it does not know.
    if (const auto* prompt = std::get_if<Prompt>(&event); prompt && prompt->kind > newestPrompt_)
        socket_.send(Prompt{prompt->view});
    else
        socket_.send(event);
}

void ConsolePeer::leave(Duration silentFor) {
    if (console_)
        console_->leave(silentFor);
    deleteLater();
}

} // namespace baton::api
