#include "core/broker/Sessions.h"

#include "core/platform/Log.h"
#include "core/platform/Random.h"
#include "core/broker/NavigationGuard.h"
#include "core/broker/Permissions.h"

namespace baton::broker {
namespace {

constexpr Duration firstPageTime = 10s;
constexpr Duration retryDelay = 250ms;

Error noSuchSession() {
    return {ErrorCode::NotFound, "There is no such session.",
            "Start or attach a browser first, or ask with \"cdp_url\"."};
}

void closeLater(QObject* owner, store::SessionStore& store, const QString& key, TimePoint at) {
    QTimer::singleShot(retryDelay, owner, [=, &store] {
        try {
            store.close(key, at);
        } catch (const Error&) {
            closeLater(owner, store, key, at);
        }
    });
}

Task<std::optional<page::Restored>> fillDefaultContext(page::Browser::Ptr browser,
                                                          SessionOrder::Fill fill, QString key) {
    if (!fill)
        co_return std::optional<page::Restored>();
    const auto tabs = browser->tabs();
    for (const auto& tab : std::vector<QPointer<page::Tab>>(tabs.begin(), tabs.end())) {
        if (!tab)
            continue;
        const QJsonObject context = co_await browser->contextParams(tab->contextId());
        if (context.isEmpty())
            co_return std::optional(co_await fill(key, browser, tab));
    }
    throw Error(ErrorCode::Conflict,
                "\"state\" fills the default context, which has no page in this browser.",
                "Attach without it, then PUT the state.");
}

} // namespace

Sessions::Sessions(store::Database& database, const Settings& settings, const Home& home,
                   vault::KeySource& keys, Clock clock)
    : store_(database), settings_(settings), clock_(std::move(clock)),
      addresses_(home.vaultFolder("browsers"), keys), pool_(settings, home.tag()) {}

Sessions::~Sessions() {
    for (const auto& [key, session] : open_)
        session->release();
}

void Sessions::recover() {
    for (const SessionRecord& record : store_.open()) {
        if (record.kind == SessionKind::Started) {
            store_.close(record.key, clock_());
            continue;
        }
        Session& session = track(record);
        if (!record.cdpUrl.isEmpty() || addresses_.contains(record.key))
            QTimer::singleShot(0, &session, [this, &session] { detach(attachAgain(&session)); });
    }
    for (const QString& key : addresses_.sessionKeys())
        if (!byKey(key))
            detach(addresses_.forget(key));
}

Task<Opened> Sessions::start(SessionOrder order, page::LaunchOptions options, QString url) {
    require(order.who, Action::OpenSession);
    const QString destination = url.isEmpty() ? url : allowedUrl(url, settings_);
    const page::Browser::Ptr browser = co_await pool_.start(options);
    const auto restored = co_await fillDefaultContext(browser, std::exchange(order.fill, {}), order.key);
    if (const auto tabs = browser->tabs(); !destination.isEmpty() && !tabs.empty())
        co_await waitAtMost(firstPageTime, tabs.front()->navigate(protocol::Direction::Url, destination));
    co_return Opened{add(order, browser, std::nullopt).record(), restored};
}

Task<Opened> Sessions::attach(SessionOrder order, page::BrowserAddress address) {
    require(order.who, Action::OpenSession);
    const page::Browser::Ptr browser = co_await pool_.attach(address);
    const auto restored = co_await fillDefaultContext(browser, std::exchange(order.fill, {}), order.key);
    const Opened opened{add(order, browser, address).record(), restored};
    co_await seal(opened.session.key, address);
    co_return opened;
}

Task<> Sessions::seal(QString key, page::BrowserAddress address) {
    if (!address.mayHoldCredentials() || addresses_.contains(key))
        co_return;
    try {
        co_await addresses_.keep(key, address);
        if (!byKey(key))
            co_await addresses_.forget(key);
    } catch (const Error& error) {
        log::warning("A browser's credentials will not survive a restart. " + error.message());
    }
}

Session& Sessions::add(const SessionOrder& order, page::Browser::Ptr browser,
                       std::optional<page::BrowserAddress> address) {
    if (!browser->isConnected())
        throw Error(ErrorCode::BrowserUnreachable,
                    "The browser went away while its session was being opened.");
    const QString& key = order.key;
    const SessionRecord record{.key = key,
                               .id = order.name.id.isEmpty() ? key : order.name.id,
                               .agent = order.name.agent,
                               .owner = order.who.id,
                               .linkSecret = randomSecret(),
                               .kind = address ? SessionKind::Attached : SessionKind::Started,
                               .cdpUrl = address && !address->mayHoldCredentials() ? address->url.toString()
                                                                                   : QString(),
                               .idleTimeout = order.idleTimeout.value_or(settings_.idleTimeout),
                               .createdAt = clock_()};
    store_.insert(record);
    log::info(QString("Session %1 of %2: %3").arg(record.id, record.agent, nameOf(record.kind)));
    Session& session = track(record, order.profile);
    session.adopt(std::move(browser), std::move(address));
    emit changed(session);
    return session;
}

void Sessions::close(Session& session, const QString& problem) {
    const SessionRecord& record = session.record();
    if (!open_.contains(record.key))
        return;
    try {
        store_.close(record.key, clock_());
    } catch (const Error& error) {
        // A browser that is gone is gone, whatever the disk says.
        if (problem.isEmpty())
            throw;
        log::warning(error.message());
        closeLater(this, store_, record.key, clock_());
    }
    log::info(QString("Session %1 closed. %2").arg(record.id, problem));
    if (addresses_.contains(record.key))
        detach(addresses_.forget(record.key));
    const auto closing = open_.extract(record.key);
    byId_.remove(record.id, &session);
    emit closed(session, problem);
    session.release();
}

Session* Sessions::find(const Principal& who, const SessionName& name) const {
    QList<Session*> usable = byId_.values(name.id);
    usable.removeIf([&](const Session* each) { return !permits(who, Action::UseSession, each->record()); });
    const auto best = std::ranges::max_element(usable, {}, [&](const Session* each) {
        return std::pair(each->record().owner == who.id, each->record().agent == name.agent);
    });
    return best == usable.end() ? nullptr : *best;
}

Session* Sessions::byKey(const QString& key) const {
    const auto found = open_.find(key);
    return found == open_.end() ? nullptr : found->second.get();
}

Session& Sessions::get(const Principal& who, const QString& key) const {
    Session* session = byKey(key);
    if (!session || !permits(who, Action::UseSession, session->record()))
        throw noSuchSession();
    return *session;
}

Session& Sessions::open(const Principal& who, const SessionName& name) const {
    Session* session = byKey(record(who, name).key);
    if (!session)
        throw Error(ErrorCode::Conflict, "The session is closed.",
                    "Start or attach a browser again, or ask with \"cdp_url\".");
    return *session;
}

SessionRecord Sessions::record(const Principal& who, const SessionName& name) const {
    if (const Session* session = find(who, name))
        return session->record();
    for (const QString& owner : {who.id, QString()})
        if (const auto closed = store_.findClosed(name.id, owner);
            closed && permits(who, Action::UseSession, *closed))
            return *closed;
    throw noSuchSession();
}

std::vector<Session*> Sessions::list(const Principal& who) const {
    std::vector<Session*> usable;
    for (const auto& [key, session] : open_)
        if (permits(who, Action::UseSession, session->record()))
            usable.push_back(session.get());
    std::ranges::sort(usable, {}, [](const Session* session) { return session->record().createdAt; });
    return usable;
}

Session& Sessions::track(const SessionRecord& record, const Profile& profile) {
    Session& session = *open_.emplace(record.key, makeLater<Session>(record, profile)).first->second;
    byId_.insert(record.id, &session);
    connect(&session, &Session::pagesChanged, this, [this, &session] { emit changed(session); });
    connect(&session, &Session::idle, this, [this, &session] { emit idle(&session); });
    connect(&session, &Session::browserLost, this,
            [this, &session] { close(session, "Its browser closed, crashed or stopped answering."); });
    return session;
}

Task<> Sessions::attachAgain(QPointer<Session> session) {
    const auto isWaiting = [&] { return session && byKey(session->record().key) && !session->browser(); };
    // If the vault cannot be opened the session stays, and its agent can hand the address over again.
    page::BrowserAddress address{QUrl(session->record().cdpUrl)};
    if (address.url.isEmpty())
        address = co_await addresses_.read(session->record().key);
    try {
        const page::Browser::Ptr browser = co_await pool_.attach(address);
        if (isWaiting())
            session->adopt(browser, address);
    } catch (const Error& error) {
        if (isWaiting())
            close(*session, error.cause());
    }
}

} // namespace baton::broker
