#include "core/broker/Takeovers.h"

#include "core/net/Domains.h"
#include "core/platform/Log.h"
#include "core/platform/Random.h"
#include "core/async/Task.h"
#include "core/net/Urls.h"
#include "core/broker/Permissions.h"
#include "core/broker/ReturnCheck.h"

namespace baton::broker {
namespace {

constexpr Duration retryDelay = 250ms;

Error noSuchTakeover() {
    return {ErrorCode::NotFound, "There is no such takeover."};
}

Error inWords(Refusal refusal, const TakeoverState& state) {
    const QString holder = QString::fromStdString(state.operatorName);
    const QJsonObject details{{"status", nameOf(state.status)}};
    switch (refusal) {
    case Refusal::HeldByAnother:
        return {ErrorCode::Conflict,
                QString("%1 has this request, at another console.").arg(holder),
                {},
                details};
    case Refusal::NotHeld:
        return {ErrorCode::Conflict, "Nobody has this request.", "Take it first.", details};
    case Refusal::NotDue: return {ErrorCode::Conflict, "The deadline has not passed.", {}, details};
    case Refusal::Ended: break;
    }
    return {ErrorCode::Conflict, "The takeover has already ended.", {}, details};
}

/// Below those of earlier operators, whose oldest words give way at the limit.
Takeover withNote(Takeover takeover, const QString& note) {
    if (note.size() > limits::longText)
        throw Error::invalid("note", QString("must be at most %1 characters").arg(limits::longText));
    if (!note.isEmpty())
        takeover.note =
            (takeover.note.isEmpty() ? note : takeover.note + '\n' + note).right(limits::longText);
    return takeover;
}

void logState(const Takeover& takeover) {
    const TakeoverState& state = takeover.state;
    log::info(QString("Takeover %1 of %2: %3 %4 %5")
                  .arg(takeover.id, takeover.agent, nameOf(state.status),
                       state.resumedBy ? nameOf(*state.resumedBy) : "",
                       QString::fromStdString(state.operatorName))
                  .simplified());
}

} // namespace

Takeovers::Takeovers(store::Database& database, store::Audit& audit, Sessions& sessions, Logins& logins,
                     LoginCopies& copies, vault::KeySource& keys, const Settings& settings,
                     const Clock& clock)
    : store_(database), audit_(audit), sessions_(sessions), logins_(logins), copies_(copies),
      settings_(settings), rules_(clock), queue_(store_, clock),
      journal_(database, audit, keys, queue_, clock) {
    connect(&queue_, &Queue::overdue, this, [this](const QString& id) { endByItself(id, &Rules::expire); });
    connect(&queue_, &Queue::changed, this, [this](const Takeover& takeover) {
        if (const auto login = takeoverLogins_.find(takeover.id);
            login != takeoverLogins_.end() && isOpen(takeover.state.status))
            login->second->review(takeover);
    });
    connect(&sessions_, &Sessions::closed, this, [this](const Session& session) {
        for (const QString& id : queue_.idsInSession(session.record().key))
            endByItself(id, &Rules::loseBrowser);
    });
}

Takeovers::~Takeovers() {
    for (const auto& [id, pages] : pages_)
        pages->finish();
}

void Takeovers::recover() {
    for (Takeover takeover : store_.open()) {
        takeover.state = rules_.recover(takeover.state);
        takeover.messages = journal_.kept().messageCount(takeover.id, Sender::Agent);
        queue_.commit(takeover);
        Session* session = sessions_.byKey(takeover.sessionKey);
        if (session && isOpen(takeover.state.status))
            attachPages(*session, takeover);
        else
            endByItself(takeover.id, &Rules::loseBrowser);
    }
}

TakeoverPages* Takeovers::pages(const QString& id) const {
    const auto found = pages_.find(id);
    return found == pages_.end() ? nullptr : found->second.get();
}

Takeover Takeovers::get(const Principal& who, const QString& id) const {
    Takeover takeover = stored(id);
    if (!permits(who, Action::SeeTakeover, takeover))
        throw noSuchTakeover();
    return takeover;
}

void Takeovers::requireFree(const page::Tab& tab) const {
    if (const Takeover* open = queue_.inContext(tab.contextId()))
        throw Error(ErrorCode::HumanInControl,
                    open->request.challenge ? "A person has been asked for a code for this page."
                                            : "This page has been handed to a person.",
                    "Wait until they are done.");
}

void Takeovers::checkRoom(const Principal& who, const page::Tab& tab) const {
    if (const Takeover* other = queue_.inContext(tab.contextId())) {
        const bool visible = permits(who, Action::SeeTakeover, *other);
        throw Error(ErrorCode::Conflict, "This browser context already has an open takeover.",
                    "Wait for it to end, or cancel it.",
                    visible ? QJsonObject{{"takeover_id", other->id}, {"session", other->sessionId}}
                            : QJsonObject());
    }
    if (queue_.all().size() >= settings_.maxOpenRequests)
        throw Error(ErrorCode::TooMany,
                    QString("The queue is at its limit of %1 open requests.").arg(queue_.all().size()),
                    "Try again later, or raise \"max_open_requests\" in settings.json.");
}

Takeover Takeovers::open(Session& session, const page::Tab& tab, const QString& agent,
                         const Request& request, const std::optional<Holder>& holder) {
    if (holder)
        requireFreeHands(*holder, {});
    const SessionRecord& record = session.record();
    Takeover takeover{.id = randomId("tk"),
                      .linkSecret = randomSecret(),
                      .sessionKey = record.key,
                      .sessionId = record.id,
                      .agent = agent,
                      .owner = record.owner,
                      .contextId = tab.contextId(),
                      .targetId = tab.id(),
                      .site = siteOf(tab.url()),
                      .request = request,
                      .state = holder ? rules_.takeOver(*holder, request.timeout, request.longest)
                                         : rules_.ask(request.timeout, request.longest),
                      .saveAs = request.saveState,
                      .paused = session.pausesAgent(),
                      .frontId = tab.id()};
    takeover.sites = loadedSites(takeover);
    queue_.add(takeover);
    logState(takeover);
    attachPages(session, takeover);
    if (settings_.keepPictures && !tab.holdsCode())
        detach(keepPicture(takeover.id, PictureKind::Start, tab.picture("jpeg", cdp::Session::patience)));
    if (holder) {
        pages(takeover.id)->admit();
        audit_.note(QString::fromStdString(holder->name), store::AuditAction::Took, "takeover", takeover.id);
    }
    return takeover;
}

void Takeovers::take(const Holder& holder, const QString& id) {
    const Takeover taken = decide(id, [&](const TakeoverState& now) { return rules_.take(now, holder); });
    requireFreeHands(holder, id);
    queue_.commit(taken);
    logState(taken);
    if (TakeoverPages* page = pages(id))
        page->admit();
    audit_.note(QString::fromStdString(holder.name), store::AuditAction::Took, "takeover", taken.id);
}

void Takeovers::putBack(const Holder& holder, const QString& id, const QString& note) {
    requeue(withNote(decide(id, [&](const TakeoverState& now) { return rules_.putBack(now, holder); }), note));
    audit_.note(QString::fromStdString(holder.name), store::AuditAction::PutBack, "takeover", id);
}

void Takeovers::recall(const Principal& who, const QString& id) {
    require(who, Action::Supervise);
    requeue(decide(id, std::bind_front(&Rules::recall, &rules_)));
    audit_.note(who.name, store::AuditAction::PutBack, "takeover", id);
}

void Takeovers::requeue(Takeover returned) {
    returned.putBackBy = QString::fromStdString(stored(returned.id).state.operatorName);
    queue_.commit(returned);
    logState(returned);
    if (TakeoverPages* page = pages(returned.id))
        page->dismiss();
}

void Takeovers::extend(const Holder& holder, const QString& id, Duration extra) {
    queue_.commit(decide(id, [&](const TakeoverState& now) { return rules_.extend(now, holder, extra); }));
}

void Takeovers::saveAs(const Principal& who, const Holder& holder, const QString& id, const QString& name,
                       const std::vector<QString>& leaveOut) {
    Takeover takeover = decide(id, [&](const TakeoverState& now) { return rules_.noteInput(now, holder); });
    takeover.saveAs = name.isEmpty() ? name : vault::checkedName(name, "name");
    takeover.sites = joined(takeover.sites, loadedSites(takeover));
    takeover.leftOut = takeover.sites;
    takeover.leftOut.removeIf([&](const QString& site) { return std::ranges::count(leaveOut, site) == 0; });
    takeover.saveMayReplace = takeover.saveAs == takeover.request.saveState ||
                              permits(who, Action::WriteLogin, Resource::login(takeover.saveAs));
    if (!takeover.saveMayReplace && logins_.contains(takeover.saveAs))
        throw Error(ErrorCode::Forbidden,
                    QString("A login named \"%1\" exists, and only a supervisor may replace it.").arg(name),
                    "Choose another name.");
    queue_.commit(takeover);
}

void Takeovers::addSites(const QString& id, const QStringList& sites) {
    const Takeover* open = queue_.find(id);
    if (!open || isEnding(id))
        return;
    Takeover wider = *open;
    wider.sites = joined(wider.sites, sites);
    if (wider.sites != open->sites)
        commitIfPossible(wider);
}

QStringList Takeovers::loadedSites(const Takeover& takeover) const {
    const ContextLogins::Ptr logins = copies_.find(takeover.contextId);
    return logins ? logins->sitesOf(takeover.saveAs) : QStringList();
}

page::Tab* Takeovers::touch(const Holder& holder, const QString& id) {
    const Takeover* takeover = queue_.find(id);
    if (!takeover || isEnding(id) || !pages(id))
        return nullptr;
    const Verdict verdict = rules_.noteInput(takeover->state, holder);
    const auto* state = std::get_if<TakeoverState>(&verdict);
    if (!state)
        return nullptr;
    if (*state != takeover->state) {
        Takeover later = *takeover;
        later.state = *state;
        commitIfPossible(later);
    }
    return pages(id)->tab();
}

Task<QString> Takeovers::checkReturn(Holder holder, QString id) {
    const Takeover open = decide(id, [&](const TakeoverState& now) { return rules_.noteInput(now, holder); });
    requireLivePage(pages(id));
    const QStringList objections = co_await objectionsTo(pages(id), open);
    co_return objections.join(' ');
}

Task<> Takeovers::completeByPerson(Holder holder, QString id, QString note, bool check) {
    const QPointer self(this);
    if (check) {
        const QString objections = co_await checkReturn(holder, id);
        // Its condition may have completed it meanwhile, which is what the operator wanted.
        if (!self || isEnding(id) || stored(id).state.status == Status::Completed)
            co_return;
        if (!objections.isEmpty())
            throw Error(ErrorCode::Unfinished, objections);
    }
    const Rule rule = [&](const TakeoverState& now) { return rules_.completeByPerson(now, holder); };
    co_await end(withNote(decide(id, rule), note));
}

Task<> Takeovers::cancelByPerson(Holder holder, QString id, QString note) {
    return end(
        withNote(decide(id, [&](const TakeoverState& now) { return rules_.cancelByPerson(now, holder); }), note));
}

void Takeovers::checkAnswer(const std::optional<Holder>& holder, const QString& id) const {
    decide(id, [&](const TakeoverState& now) { return rules_.completeByAnswer(now, holder); });
}

Task<> Takeovers::completeByAnswer(std::optional<Holder> holder, QString id) {
    return end(decide(id, [&](const TakeoverState& now) { return rules_.completeByAnswer(now, holder); }));
}

Task<> Takeovers::withdraw(QString id) {
    return endByItself(std::move(id), &Rules::cancelByApi, "The agent stopped waiting.");
}

Task<> Takeovers::completeByApi(Principal who, QString id, QString note) {
    require(who, Action::EndTakeover, get(who, id));
    return end(withNote(decide(id, [&](const TakeoverState& now) { return rules_.completeByApi(now); }), note));
}

Task<> Takeovers::cancelByApi(Principal who, QString id, QString note) {
    require(who, Action::EndTakeover, get(who, id));
    return end(withNote(decide(id, [&](const TakeoverState& now) { return rules_.cancelByApi(now); }), note));
}

Takeover Takeovers::stored(const QString& id) const {
    const Takeover* open = queue_.find(id);
    auto takeover = open ? *open : store_.find(id);
    if (!takeover)
        throw noSuchTakeover();
    return std::move(*takeover);
}

Takeover Takeovers::decide(const QString& id, const Rule& rule) const {
    Takeover takeover = stored(id);
    const Verdict verdict = isEnding(id) ? Refusal::Ended : rule(takeover.state);
    if (const auto* refusal = std::get_if<Refusal>(&verdict))
        throw inWords(*refusal, takeover.state);
    takeover.state = std::get<TakeoverState>(verdict);
    return takeover;
}

Task<> Takeovers::end(Takeover ended) {
    const QPointer self(this);
    if (ended.state.status == Status::Completed)
        requireLivePage(pages(ended.id));
    const Takeover ready = co_await beginEnd(ended);
    try {
        if (self)
            storeEnd(ready);
    } catch (const Error&) {
        if (const auto next = ending_.take(ready.id))
            next();
        throw;
    }
}

Task<> Takeovers::endByItself(QString id, Verdict (Rules::*rule)(TakeoverState) const, QString note) {
    if (isEnding(id))
        ending_[id] = [=, this] { endByItself(id, rule, note); };
    const Takeover* open = queue_.find(id);
    if (!open || isEnding(id))
        co_return;
    const Verdict verdict = (rules_.*rule)(open->state);
    if (std::holds_alternative<Refusal>(verdict))
        co_return;
    Takeover ended = *open;
    ended.state = std::get<TakeoverState>(verdict);

    const QPointer self(this);
    const Takeover ready = co_await beginEnd(withNote(ended, note));
    for (bool warned = false; self;) {
        try {
            storeEnd(ready);
            co_return;
        } catch (const Error& error) {
            if (!std::exchange(warned, true))
                log::warning(QString("The end of %1 waits to be stored. %2").arg(id, error.message()));
        }
        co_await sleepWhileAlive(this, retryDelay);
    }
}

Task<Takeover> Takeovers::beginEnd(Takeover ended) {
    const QPointer self(this);
    const QString id = ended.id;
    ending_.insert(id, {});
    if (const TakeoverPages* page = pages(id)) {
        co_await page->settled();
        if (self)
            ended = co_await takeoverLogins_.at(id)->verify(ended);
    }
    if (!self)
        co_return ended;
    const bool completed = ended.state.status == Status::Completed;
    if (TakeoverPages* page = pages(id)) {
        // Only the person, or the page that they reached, can say that what they typed is ready for the
        // agent.
        const bool returned = completed && ended.state.resumedBy != ResumedBy::Api;
        co_await page->handBack(!returned);
        // The last picture of a challenge would show its code.
        if (self && settings_.keepPictures && !ended.request.challenge)
            co_await detach(keepPicture(id, PictureKind::End, page->lastPicture(returned)));
        if (self)
            ended.saveError = co_await takeoverLogins_.at(id)->conclude(ended);
        if (self)
            ended.finalUrl = journal_.storableUrl(id, page->url());
    }
    co_return ended;
}

void Takeovers::storeEnd(const Takeover& ended) {
    queue_.commit(ended);
    ending_.remove(ended.id);
    logState(ended);
    if (const auto page = pages_.extract(ended.id))
        page.mapped()->finish();
    takeoverLogins_.erase(ended.id);
}

Task<> Takeovers::keepPicture(QString id, PictureKind kind, Task<QByteArray> picture) {
    const QPointer self(this);
    const QByteArray data = co_await picture;
    if (self && queue_.find(id))
        journal_.keep(id, kind, data);
}

void Takeovers::commitIfPossible(const Takeover& takeover) {
    try {
        queue_.commit(takeover);
    } catch (const Error& error) {
        log::debug(error.message());
    }
}

void Takeovers::requireFreeHands(const Holder& holder, const QString& except) const {
    if (const Takeover* held = queue_.heldBy(holder.seat); held && held->id != except)
        throw Error(ErrorCode::Conflict, "You already have a request.", "Return it or put it back first.");
}

void Takeovers::attachPages(Session& session, const Takeover& takeover) {
    const QString id = takeover.id;
    TakeoverPages* page = pages_.emplace(id, makeLater<TakeoverPages>(session, takeover)).first->second.get();
    connect(page, &TakeoverPages::contextGone, this, [this, id] { endByItself(id, &Rules::loseBrowser); });
    connect(page, &TakeoverPages::conditionMet, this, [this, id] { endByItself(id, &Rules::completeBySignal); });
    connect(page, &TakeoverPages::bannerPressed, this, [this, id] { endByItself(id, &Rules::completeByBanner); });
    connect(page, &TakeoverPages::stepped, this,
            [this, id](const QJsonObject& details) { journal_.record(id, details); });
    connect(page, &TakeoverPages::navigated, this, [this, id] { followPage(id); });
    connect(page, &TakeoverPages::tabChanged, this, [this, id, page] {
        if (const Takeover* known = queue_.find(id);
            !page->tab() || (known && known->frontId == page->tab()->id()))
            return;
        queue_.annotate(id, [page](Takeover& open) {
            open.frontId = page->tab()->id();
            open.lostFront = page->tabs()->lostFront();
        });
    });
    connect(&session, &Session::clientsChanged, page, [this, id, &session] {
        queue_.annotate(id, [&session](Takeover& open) { open.paused = session.pausesAgent(); });
    });
    const auto& login = takeoverLogins_[id] = makeLater<TakeoverLogin>(*page, copies_, takeover);
    connect(login.get(), &TakeoverLogin::sitesMet, this,
            [this, id](const QStringList& sites) { addSites(id, sites); });
    login->review(takeover);
    page->bind();
}

void Takeovers::followPage(const QString& id) {
    const Takeover* takeover = queue_.find(id);
    const page::Tab* tab = pages(id)->tabs()->home();
    if (!takeover || isEnding(id) ||
        (takeover->site == siteOf(tab->url()) && takeover->targetId == tab->id()))
        return;
    Takeover moved = *takeover;
    moved.site = siteOf(tab->url());
    moved.targetId = tab->id();
    commitIfPossible(moved);
}

} // namespace baton::broker
