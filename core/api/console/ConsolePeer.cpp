#include "core/api/console/ConsolePeer.h"

#include "core/api/links/CodePage.h"
#include "core/api/common/Links.h"
#include "core/json/Json.h"
#include "core/platform/Random.h"
#include "core/broker/Permissions.h"
#include "core/stream/TileFeed.h"

namespace baton::api {
namespace {

using namespace protocol;

// However short the grace is set, a busy console gets this long to answer a ping.
constexpr Duration shortestSilence = 5s;

std::optional<Input> asInput(const Command& command) {
    return std::visit(
        []<class T>(const T& message) -> std::optional<Input> {
            if constexpr (std::is_constructible_v<Input, T>)
                return message;
            return std::nullopt;
        },
        command);
}

} // namespace

ConsolePeer::ConsolePeer(QWebSocket* socket, const Call& call, const ConsoleServices& services, QObject* parent)
    : QObject(parent), broker_(call.broker), tickets_(call.tickets), baseUrl_(call.baseUrl),
      services_(services), who_(call.who),
      socket_(socket, std::max(broker_.consoleGrace().grace(), shortestSilence),
              [this] { return broker_.synced(); }) {
    connect(&socket_, &ConsoleSocket::received, this, &ConsolePeer::receive);
    connect(&socket_, &ConsoleSocket::gone, this, &ConsolePeer::leave);
    call.onRevoked(this, [this] {
        socket_.close({ErrorCode::Unauthorized, "This console's token has been revoked."});
        broker_.consoleGrace().leave(holder_, broker_.consoleGrace().grace());
    });
}

void ConsolePeer::receive(const Command& command, int id) {
    if (!holder_.seat.empty())
        performAndReply(command, id);
    else if (const auto* hello = std::get_if<Hello>(&command))
        greet(*hello);
    else
        socket_.close({ErrorCode::Validation, "A console must start with hello."});
}

void ConsolePeer::greet(const Hello& hello) {
    if (std::ranges::count(hello.versions, version) == 0)
        return socket_.close(
            {ErrorCode::Validation,
             QString("This broker speaks version %1 of the protocol, and the console does not.").arg(version),
             "Upgrade the older of the two."});
    if (hello.console.isEmpty())
        return socket_.close(Error::invalid("console", "is required"));

    // With the token in it, so that no other token can claim the seat.
    const QString seat = digest(who_.id + hello.console);
    if (auto* earlier = parent()->findChild<QObject*>(seat, Qt::FindDirectChildrenOnly))
        static_cast<ConsolePeer*>(earlier)->socket_.close(
            {ErrorCode::Conflict, "This console has connected again."});
    setObjectName(seat);
    holder_ = {seat.toStdString(), who_.name.toStdString()};
    broker_.consoleGrace().arrive(holder_);
    knowsKeys_ = std::ranges::count(hello.capabilities, keysCapability) > 0;
    if (std::ranges::count(hello.capabilities, tilesCapability) > 0) {
        meter_ = std::make_shared<stream::LinkMeter>();
        // Only this ping is sure to find the link empty.
        connect(
            &socket_, &ConsoleSocket::roundTrip, this, [this](Duration time) { meter_->noteRoundTrip(time); },
            Qt::SingleShotConnection);
        socket_.ping();
    }
    socket_.send(Welcome{version,
                         {jpegCapability, tilesCapability, keysCapability},
                         who_.name,
                         who_.role,
                         broker_.now(),
                         std::vector(who_.grants.cbegin(), who_.grants.cend()),
                         inSeconds(broker_.notifier().plan().untakenAfter),
                         broker_.settings().keepPictures});
    subscribe();
}

Task<> ConsolePeer::subscribe() {
    const QPointer self(this);
    ChangeBroadcaster& changes = services_.changes;
    const Lease turn = co_await changes.turn();
    if (!self || socket_.hasEnded())
        co_return;
    socket_.sendText(changes.snapshotFor(who_, holder_));
    socket_.holdUntilSent(turn);
    connect(&broker_.logins(), &broker::Logins::changed, this, [this] { socket_.send(LoginsChanged()); });
    connect(&changes, &ChangeBroadcaster::takeoverChanged, this,
            [this](const Takeover& takeover, const QString& record) {
                socket_.sendText(
                    encodeTakeoverChange(++changes_, ChangeBroadcaster::recordFor(holder_, takeover, record)));
            });
    connect(&changes, &ChangeBroadcaster::sessionChanged, this,
            [this](const SessionRecord& session, const QString& record) {
                if (permits(who_, broker::Action::UseSession, session))
                    socket_.sendText(encodeSessionChange(++changes_, record));
            });
}

void ConsolePeer::leave(Duration silentFor) {
    setObjectName(QString());
    broker_.consoleGrace().leave(holder_, silentFor);
    viewer_.reset();
    deleteLater();
}

Task<> ConsolePeer::performAndReply(Command command, int id) {
    const QPointer self(this);
    try {
        const QString made = co_await perform(command);
        const Reply reply{.id = id, .made = made};
        if (self && id > 0)
            socket_.send(reply);
    } catch (const Error& error) {
        if (self)
            socket_.sendError(id, error);
    }
}

Task<QString> ConsolePeer::perform(Command command) {
    broker::Takeovers& takeovers = broker_.takeovers();
    if (const auto input = asInput(command)) {
        hands().apply(*input);
    } else if (const auto* done = std::get_if<FrameDone>(&command)) {
        if (viewer_)
            viewer_->acknowledge(done->view);
    } else if (const auto* view = std::get_if<Watch>(&command)) {
        watch(*view);
    } else if (const auto* take = std::get_if<Take>(&command)) {
        takeovers.take(holder_, take->takeover);
    } else if (const auto* putBack = std::get_if<PutBack>(&command)) {
        takeovers.putBack(holder_, putBack->takeover, putBack->note);
    } else if (const auto* recall = std::get_if<Recall>(&command)) {
        takeovers.recall(who_, recall->takeover);
    } else if (const auto* extend = std::get_if<Extend>(&command)) {
        if (extend->seconds <= 0)
            throw Error::invalid("seconds", "must be above 0");
        takeovers.extend(holder_, extend->takeover, extend->seconds * 1s);
    } else if (const auto* complete = std::get_if<Complete>(&command)) {
        if (complete->saveAs)
            takeovers.saveAs(who_, holder_, complete->takeover, *complete->saveAs, complete->leaveOut);
        co_await takeovers.completeByPerson(holder_, complete->takeover, complete->note, complete->check);
    } else if (const auto* check = std::get_if<CheckReturn>(&command)) {
        co_return co_await takeovers.checkReturn(holder_, check->takeover);
    } else if (const auto* save = std::get_if<SaveAs>(&command)) {
        takeovers.saveAs(who_, holder_, save->takeover, save->name, save->leaveOut);
    } else if (const auto* cancel = std::get_if<Cancel>(&command)) {
        co_await takeovers.cancelByPerson(holder_, cancel->takeover, cancel->note);
    } else if (const auto* say = std::get_if<Say>(&command)) {
        takeovers.journal().say(takeovers.get(who_, say->takeover).id, Sender::Operator, who_.name,
                                say->text);
    } else if (const auto* tick = std::get_if<KeepValue>(&command)) {
        takeovers.journal().keepValue(holder_, tick->takeover, tick->step, tick->keep);
    } else if (const auto* submit = std::get_if<SubmitCode>(&command)) {
        co_await broker_.codes().submit(submit->takeover, submit->code, holder_);
    } else if (const auto* link = std::get_if<CodeLink>(&command)) {
        co_return feather::codeLink(tickets_, baseUrl_, broker_.codes().pending(link->takeover).id);
    } else if (const auto* close = std::get_if<CloseSession>(&command)) {
        co_await broker_.closeSession(who_, close->session);
    } else if (const auto* address = std::get_if<ConnectUrl>(&command)) {
        co_return connectUrl(tickets_, baseUrl_, connectable(broker_, who_, address->session).record().key);
    } else if (const auto* over = std::get_if<TakeOver>(&command)) {
        const Takeover takeover = co_await broker_.takeOver(who_, holder_, over->session, over->page);
        co_return takeover.id;
    } else if (std::holds_alternative<StartBrowser>(command) ||
               std::holds_alternative<AttachBrowser>(command)) {
        co_return co_await openSession(command);
    } else {
        co_return co_await performOnPage(command);
    }
    co_return QString();
}

Task<QString> ConsolePeer::performOnPage(Command command) {
    const OperatorPage page = hands();
    if (const auto* go = std::get_if<Navigate>(&command))
        co_await page.navigate(*go);
    else if (const auto* answer = std::get_if<Answer>(&command))
        co_await page.answer(*answer);
    else if (const auto* piece = std::get_if<FilePiece>(&command))
        co_await page.add(*piece);
    else if (const auto* show = std::get_if<ShowTab>(&command))
        page.tabs().bringToFront(show->page);
    else if (const auto* close = std::get_if<CloseTab>(&command))
        page.tabs().close(close->page);
    else if (const auto* edit = std::get_if<Edit>(&command))
        co_return co_await page.edit(*edit);
    else if (std::holds_alternative<Screenshot>(command))
        co_return co_await page.screenshot();
    else if (std::holds_alternative<Inspect>(command))
        co_return page.inspect(services_.inspections, who_);
    co_return QString();
}

Task<QString> ConsolePeer::openSession(Command command) {
    const broker::SessionOrder order{who_, {who_.name}};
    const auto* start = std::get_if<StartBrowser>(&command);
    auto opening =
        start
            ? broker_.sessions().start(order, {.scale = std::clamp(start->scale, 1.0, 4.0)}, start->url)
            : broker_.sessions().attach(order, cdp::Address::parse(std::get<AttachBrowser>(command).cdpUrl));
    const broker::Opened opened = co_await opening;
    co_return opened.session.key;
}

void ConsolePeer::watch(const Watch& watch) {
    hands().apply(ReleaseAll());
    // The old view goes last, so that a cast which both share runs on.
    const auto old = std::move(viewer_);
    if (old)
        old->blockSignals(true);
    if (watch.subject == Subject())
        return;
    LaterPtr<stream::Feed> feed = makeLater<stream::WholeFeed>();
    if (meter_)
        feed = makeLater<stream::TileFeed>(meter_, services_.tileWorkers);
    auto viewer = std::make_unique<Viewer>(watch, std::move(feed), services_.viewers, who_.name);
    connect(viewer.get(), &Viewer::told, this, &ConsolePeer::tell);
    connect(viewer.get(), &Viewer::frameReady, &socket_, &ConsoleSocket::sendFrame);
    viewer->start(broker_, who_, holder_.seat);
    viewer_ = std::move(viewer);

    // A holder's own view is no news.
    const Takeover* held = broker_.takeovers().queue().heldBy(holder_.seat);
    const bool ofSession = !watch.subject.session.isEmpty();
    const QString subject = ofSession ? watch.subject.session : watch.subject.takeover;
    if (std::exchange(audited_, subject) != subject && !(held && held->id == subject))
        broker_.audit().note(who_.name, store::AuditAction::Watched, ofSession ? "session" : "takeover", subject);
}

void ConsolePeer::tell(const Event& event) {
    // A console hangs up on a kind of prompt that it does not know.
    if (const auto* prompt = std::get_if<Prompt>(&event); prompt && prompt->key && !knowsKeys_)
        socket_.send(Prompt{prompt->view});
    else
        socket_.send(event);
}

OperatorPage ConsolePeer::hands() const {
    return {broker_, holder_, viewer_ ? viewer_->subject() : Subject()};
}

} // namespace baton::api
