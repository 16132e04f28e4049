#include "core/broker/Broker.h"

#include "core/errors/Language.h"
#include "core/platform/Log.h"
#include "core/broker/Permissions.h"

namespace baton::broker {
namespace {

constexpr Duration ownTakeoverTime = 30min;
constexpr Duration endingTime = 5s;

Task<> withoutResult(Task<QString> task) {
    co_await task;
}

} // namespace

bool repeats(const Takeover& open, const Session& session, const Request& request) {
    return open.sessionKey == session.record().key && open.request.reason == request.reason &&
           open.request.instructions == request.instructions && !open.request.challenge && !request.challenge;
}

Broker::Broker(const Home& home, Settings settings, Clock clock)
    : settings_(std::move(settings)), clock_(std::move(clock)), database_(home.databaseFile()),
      tokens_(database_, audit_, settings_.isShared(), clock_),
      keys_(vault::makeKeySource(home, settings_.vaultKeyFile)),
      logins_(database_, audit_, home.vaultFolder("logins"), *keys_, clock_),
      sessions_(database_, settings_, home, *keys_, clock_),
      takeovers_(database_, audit_, sessions_, logins_, copies_, *keys_, settings_, clock_),
      signIns_(takeovers_, logins_, copies_, clock_), consoleGrace_(takeovers_, settings_.consoleGrace),
      notifier_(database_, home, *keys_, settings_.caFile, clock_) {
    QObject::connect(&takeovers_.queue(), &Queue::added, &notifier_, &notify::Notifier::noteAdded);
    QObject::connect(&takeovers_.queue(), &Queue::ended, &notifier_, &notify::Notifier::noteEnded);
    QObject::connect(&sessions_, &Sessions::idle, &sessions_,
                     [this](Session* session) { close(session, "It was idle."); });
    database_.transaction([this] {
        sessions_.recover();
        copies_.recover();
        takeovers_.recover();
    });
}

Task<Asked> Broker::ask(Principal who, Ask ask) {
    if (!ask.request.saveState.isEmpty())
        require(who, Action::WriteLogin, Resource::login(ask.request.saveState));
    const page::Browser::Ptr browser = co_await browserFor(who, ask);
    const QPointer<page::Tab> tab = co_await choosePage(browser, ask.page);
    if (ask.request.resumeOn)
        co_await chromium::checkCondition(tab, *ask.request.resumeOn, "resume_on");
    for (std::size_t i = 0; tab && i < ask.request.recordValues.size(); ++i)
        co_await chromium::checkSelector(tab, ask.request.recordValues[i],
                                        QString("record_values[%1]").arg(i));
    if (!tab || !browser->tab(tab->id()))
        throw Error(ErrorCode::Conflict, "The page was closed meanwhile.");

    // Another request has attached the session meanwhile. At a hosted service that may be another browser.
    if (const Session* named = sessions_.find(who, ask.session);
        ask.address && named && named->isAttachedAt(*ask.address) && named->browser() != browser)
        co_return co_await this->ask(who, ask);

    // No waiting from here on, so that what is checked still holds when it is stored.
    const Takeover* open = takeovers_.queue().inContext(tab->contextId());
    if (Session* named = sessions_.find(who, ask.session);
        open && named && repeats(*open, *named, ask.request)) {
        const Asked again{*open, false};
        if (!named->browser())
            named->adopt(browser, ask.address);
        co_return again;
    }
    takeovers_.checkRoom(who, *tab);
    Session* session = sessionFor(who, ask, browser);
    if (!session) {
        const SessionOrder order{who, ask.session};
        session = &sessions_.add(order, browser, ask.address);
    }
    // A sign-in goes on after its code, so there is nothing to save yet.
    if (ask.request.saveState.isEmpty() && !ask.request.challenge)
        ask.request.saveState = session->loginOf(tab->contextId());
    const Asked asked{takeovers_.open(*session, *tab, ask.session.agent, ask.request)};
    if (ask.address)
        co_await sessions_.seal(asked.takeover.sessionKey, *ask.address);
    co_return asked;
}

Task<Takeover> Broker::takeOver(Principal who, Holder holder, QString sessionKey, QString pageId) {
    const PageChoice choice{pageId};
    const page::Browser::Ptr browser = sessions_.get(who, sessionKey).requireBrowser();
    const page::Tab* tab = co_await choosePage(browser, choice);
    takeovers_.checkRoom(who, *tab);
    const Request request{.reason = translated(phrase("Taken over by %1")).arg(who.name),
                          .timeout = ownTakeoverTime};
    Session& session = sessions_.get(who, sessionKey);
    co_return takeovers_.open(session, *tab, session.record().agent, request, holder);
}

drive::Page Broker::pageFor(Session& session, page::Tab& tab, Duration timeout,
                            const QPointer<QObject>& caller) {
    const auto guard = [this, caller, key = session.record().key,
                        use = session.use()](const page::Tab& page) {
        if (!caller || !sessions_.byKey(key))
            throw Error(ErrorCode::SessionNotFound, "The session has closed, or its agent has hung up.");
        takeovers_.requireFree(page);
    };
    return {tab, guard, timeout};
}

Task<QString> Broker::closeSession(Principal who, QString sessionKey) {
    Session& session = sessions_.get(who, sessionKey);
    for (const QString& id : takeovers_.queue().idsInSession(sessionKey))
        require(who, Action::EndTakeover, takeovers_.get(who, id));
    return close(&session, {});
}

Task<> Broker::closeStartedSessions() {
    copies_.stopSchedules();
    std::vector<Task<>> closing;
    for (Session* session : sessions_.all()) {
        Task<QString> ending = session->record().kind == SessionKind::Started
                                   ? close(session, "The broker stopped.")
                                   : copies_.writeBack(session->record().key, QString(), false);
        closing.push_back(withoutResult(std::move(ending)));
    }
    return allSettled(std::move(closing));
}

void Broker::stopBackgroundWork() {
    history_.close();
    notifier_.stop();
    keys_->abandon();
    copies_.workers().close();
    logins_.close();
}

Task<page::Browser::Ptr> Broker::browserFor(Principal who, Ask ask) {
    if (!ask.address)
        co_return sessions_.open(who, ask.session).requireBrowser();
    const Session* session = sessions_.find(who, ask.session);
    require(who, Action::OpenSession);
    if (session && session->isAttachedAt(*ask.address)) {
        const page::Browser::Ptr known = session->browser();
        co_await known->settled();
        if (known->isConnected())
            co_return page::Browser::Ptr(known);
    }
    co_return co_await sessions_.pool().attach(*ask.address);
}

/// The session that has the browser, or null if the request needs a new one.
Session* Broker::sessionFor(const Principal& who, const Ask& ask, const page::Browser::Ptr& browser) {
    Session* session = sessions_.find(who, ask.session);
    if (session && session->browser() == browser)
        return session;
    if (!ask.address)
        throw Error(ErrorCode::Conflict, "The session was closed meanwhile.");
    // Two agents that share a token may well choose the same id.
    if (!session || session->record().agent != ask.session.agent || session->record().owner != who.id)
        return nullptr;
    if (!session->browser()) {
        session->adopt(browser, ask.address);
        return session;
    }
    if (session->record().kind == SessionKind::Started ||
        !takeovers_.queue().idsInSession(session->record().key).isEmpty())
        throw Error(ErrorCode::Conflict, "This session is in use with another browser than \"cdp_url\".",
                    "Use another session id, or close the session.", {{"field", "cdp_url"}});
    sessions_.close(*session);
    return nullptr;
}

Task<QString> Broker::close(QPointer<Session> session, QString problem) {
    const QString key = session->record().key;
    const Lease use = session->use();
    // With a takeover open, a person may be halfway through signing in.
    QString saveError =
        co_await copies_.writeBack(key, QString(), takeovers_.queue().idsInSession(key).isEmpty());
    if (session)
        sessions_.close(*session, problem);
    for (const QString& id : takeovers_.queue().idsInSession(key))
        co_await takeovers_.queue().whenEnded(id, endingTime, &takeovers_);
    co_return saveError;
}

} // namespace baton::broker
