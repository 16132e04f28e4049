#include "core/broker/SignIns.h"

#include "core/base/Json.h"
#include "core/base/Language.h"
#include "core/broker/Permissions.h"
#include "core/browser/ConditionWatch.h"

namespace baton::broker {
namespace {

constexpr Duration loadingTime = 30s;
// After loading: for a page that draws itself by script, and for the second that the condition must last.
constexpr Duration showingTime = 4s;

Task<bool> opensSignedIn(QPointer<browser::Tab> tab, QString url, Condition loggedIn) {
    co_await waitAtMost(loadingTime, tab->load(url));
    if (!tab)
        co_return false;
    if (tab->showsError())
        throw Error(ErrorCode::BrowserUnreachable, "The browser cannot load \"url\".",
                    "Check the address, and that the site is up.", json::object("field", "url"));
    const Deferred<bool> holds;
    const auto watch = makeLater<browser::ConditionWatch>(*tab, loggedIn, true);
    QObject::connect(watch.get(), &browser::ConditionWatch::met, watch.get(),
                     [holds] { holds.resolve(true); });
    co_return co_await holds.resolveAfter(showingTime);
}

} // namespace

SignIns::SignIns(Takeovers& takeovers, Logins& logins, Clock clock)
    : takeovers_(takeovers), logins_(logins), clock_(std::move(clock)) {
    connect(&takeovers.queue(), &Queue::changed, this, &SignIns::follow);
}

Task<SignInResult> SignIns::signIn(SignInOrder order, QPointer<Session> session, QPointer<browser::Tab> tab,
                                   QPointer<QObject> caller) {
    require(order.who, Action::UseLogin, Resource::login(order.name));
    require(order.who, Action::WriteLogin, Resource::login(order.name));
    const TimePoint deadline = clock_() + order.timeout;
    const Lease use = session->use();
    const Attempt attempt{order, session, tab, new QObject(caller)};
    const Lease present =
        makeLease(attempt.presence, [presence = attempt.presence] { presence->deleteLater(); });
    for (const QObject* needed : std::array<QObject*, 2>{session, tab})
        connect(needed, &QObject::destroyed, attempt.presence, &QObject::deleteLater);

    // A call that is repeated joins its own request, and leaves the person's page alone.
    const Takeover* own = takeovers_.queue().inContext(tab->contextId());
    bool mustTry = !own || own->id != asking_.value(order.name);
    if (mustTry)
        takeovers_.checkRoom(order.who, *tab);

    SignInResult result;
    while (!attempt.isAbandoned()) {
        if (mustTry) {
            const int finishedBefore = finished_.value(order.name);
            if (co_await trySaved(attempt))
                co_return result;
            // A person may have finished meanwhile, after this agent had read the old login.
            mustTry = finished_.value(order.name) != finishedBefore;
            continue;
        }
        const Duration left = deadline - clock_();
        if (left <= 0ms) {
            result.status = Status::Timeout;
            co_return result;
        }
        result.takeoverId = asking_.contains(order.name) ? asking_[order.name] : ask(attempt, left);
        const bool isOwn = takeovers_.queue().find(result.takeoverId)->contextId == tab->contextId();
        // One's own request has the deadline, which an operator at work moves.
        const Takeover request =
            co_await await(attempt, result.takeoverId, isOwn ? limits::longestTakeover : left);
        const Progress& progress = request.progress;
        if (isOwn && !order.whileWaiting && progress.status == Status::Pending)
            co_await takeovers_.withdraw(request.id);
        const bool calledOff = progress.status == Status::Cancelled && progress.resumedBy == ResumedBy::Human;
        if ((isOwn && !isOpen(progress.status)) || calledOff) {
            result.status = progress.status;
            result.byPerson = true;
            result.saveError = request.saveError;
            co_return result;
        }
        mustTry = progress.status == Status::Completed;
    }
    result.status = Status::Cancelled;
    co_return result;
}

Task<bool> SignIns::trySaved(Attempt attempt) {
    const SignInOrder& order = attempt.order;
    const browser::Browser::Ptr browser = attempt.session->browser();
    std::optional<TimePoint> savedAt;
    if (logins_.contains(order.name)) {
        const vault::Saved saved = co_await logins_.use(order.who, order.name);
        savedAt = saved.savedAt;
        co_await browser::restoreState(browser, attempt.tab, saved.state);
    }
    if (!attempt.tab)
        co_return false;
    const bool signedIn = co_await opensSignedIn(attempt.tab, order.url, order.loggedIn);
    if (!signedIn || !attempt.tab)
        co_return false;

    // The agent is signed in whether or not this can be written.
    if (savedAt) {
        const auto cookies = co_await browser::captureCookies(browser, attempt.tab);
        co_await detach(logins_.refreshCookies(order.name, cookies, *savedAt));
    } else {
        const vault::StorageState state = co_await browser::captureState(browser, attempt.tab);
        co_await detach(logins_.keep(order.name, state, order.who.name, false));
    }
    co_return true;
}

QString SignIns::ask(const Attempt& attempt, Duration timeout) {
    const SignInOrder& order = attempt.order;
    takeovers_.checkRoom(order.who, *attempt.tab);
    const QString usual = translated(phrase("Sign in for %1")).arg(order.name);
    const Request request{.reason = order.reason.isEmpty() ? usual : order.reason,
                          .instructions = translated("Sign in on this page."),
                          .urgency = order.urgency,
                          .timeout = timeout,
                          .resumeOn = order.loggedIn,
                          .saveState = order.name,
                          .isSignIn = true,
                          .whileWaiting = order.whileWaiting};
    return takeovers_.open(*attempt.session, *attempt.tab, order.agent, request).id;
}

Task<Takeover> SignIns::await(Attempt attempt, QString id, Duration patience) {
    Queue& queue = takeovers_.queue();
    queue.annotate(id, [](Takeover& request) { ++request.waiting; });
    co_await queue.whenEnded(id, patience, attempt.presence);
    queue.annotate(id, [](Takeover& request) { --request.waiting; });
    co_return takeovers_.stored(id);
}

void SignIns::follow(const Takeover& takeover) {
    if (!takeover.request.isSignIn)
        return;
    const QString& name = takeover.request.saveState;
    if (isOpen(takeover.progress.status))
        asking_.insert(name, takeover.id);
    else
        asking_.remove(name);
    if (takeover.progress.status == Status::Completed)
        ++finished_[name];
}

} // namespace baton::broker
