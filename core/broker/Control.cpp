#include "core/broker/Control.h"

#include "core/base/Json.h"
#include "core/base/Language.h"
#include "core/browser/StorageTransfer.h"

namespace baton::broker {
namespace {

constexpr Duration inputTime = 1s;
constexpr Duration emptyingTime = 2s;
constexpr Duration loadingTime = 5s;
constexpr Duration picturingTime = 500ms;

} // namespace

Control::Control(Session& session, const Takeover& takeover)
    : session_(&session), use_(session.use()), contextId_(takeover.contextId), targetId_(takeover.targetId),
      resumeOn_(takeover.request.resumeOn), isSignIn_(takeover.request.isSignIn),
      isChallenge_(takeover.request.challenge.has_value()), admitted_(takeover.progress.takenAt.has_value()) {
    if (takeover.request.banner && !takeover.progress.startedByPerson)
        bannerText_ = (takeover.request.reason + '\n' + takeover.request.instructions).trimmed();
    connect(&session, &Session::adopted, this, &Control::bind);
}

void Control::bind() {
    if (browser_ || !session_ || !session_->browser())
        return;
    browser_ = session_->browser();
    tabs_ = makeLater<browser::ContextTabs>(*browser_, contextId_, targetId_);
    connect(tabs_.get(), &browser::ContextTabs::added, this, &Control::equip);
    connect(tabs_.get(), &browser::ContextTabs::changed, this, &Control::readUrl);
    connect(tabs_.get(), &browser::ContextTabs::changed, this, &Control::tabsChanged);
    connect(tabs_.get(), &browser::ContextTabs::homeChanged, this, &Control::followHome);
    connect(tabs_.get(), &browser::ContextTabs::frontChanged, this, [this] {
        if (tab())
            emit tabChanged();
    });
    for (browser::Tab* each : tabs_->all())
        equip(each);
    followHome();
    if (tab())
        emit tabChanged();
}

assist::Assist* Control::assistIn(const QString& tabId) const {
    const auto found = equipment_.find(tabId);
    return found == equipment_.end() ? nullptr : found->second.assist.get();
}

void Control::admit() {
    admitted_ = true;
    if (!tab())
        return;
    for (browser::Tab* each : tabs_->all())
        equip(each);
    detach(tab()->keepAwake());
}

void Control::dismiss() {
    releaseInput();
    if (!browser_ || !browser_->hasWindow())
        return;
    admitted_ = false;
    // Leaving takes one more round trip than emptying, so it comes second.
    for (auto& [id, each] : equipment_)
        if (const auto help = std::move(each.assist))
            detach(help->emptySecrets());
}

void Control::releaseInput() {
    if (tabs_)
        for (browser::Tab* each : tabs_->all())
            each->input().apply(protocol::ReleaseAll());
}

Task<> Control::handBack(bool emptySecrets) {
    const QPointer self(this);
    releaseInput();
    // The agent has a connection of its own, and could otherwise read a field before its last letter.
    if (tab())
        co_await waitAtMost(inputTime, tab()->input().drained());
    if (!self || !tab() || !admitted_ || !emptySecrets)
        co_return;
    std::vector<Task<>> tasks;
    for (browser::Tab* each : tabs_->all())
        tasks.push_back(each->unblock());
    co_await allSettled(std::exchange(tasks, {}));
    if (!self)
        co_return;
    for (const auto& [id, each] : equipment_)
        tasks.push_back(each.assist->emptySecrets());
    co_await waitAtMost(emptyingTime, allSettled(std::move(tasks)));
}

Task<QByteArray> Control::lastPicture(bool mayBeFromTheCast) {
    const QPointer front(tab());
    if (!front || front->holdsCode() || !browser_->isConnected() ||
        front->state().trouble != protocol::Trouble::None)
        co_return QByteArray();
    // The cast can lag behind a field that has just gone.
    assist::Assist* help = assistIn(front->id());
    const bool wasSecret = help && help->hasSeenSecret();
    if (wasSecret && co_await help->showsSecret())
        co_return QByteArray();
    if (!front)
        co_return QByteArray();
    if (mayBeFromTheCast && !wasSecret && front->screencast().latest())
        co_return QByteArray(front->screencast().latest()->jpeg);
    co_return co_await front->picture("jpeg", picturingTime);
}

Task<vault::StorageState> Control::captureState() {
    // A condition can come true before the page's scripts have stored their tokens.
    const QPointer self(this);
    if (home())
        co_await waitAtMost(loadingTime, home()->loaded());
    if (!self || !home())
        throw Error(ErrorCode::BrowserUnreachable, "The page is gone.");
    co_return co_await browser::captureState(browser_, home());
}

void Control::finish() {
    emit finished();
    watch_.reset();
    tabs_.reset();
    session_.clear();
    equipment_.clear();
    use_.reset();
    browser_.reset();
}

void Control::followHome() {
    if (!home())
        return emit contextGone();
    if (resumeOn_) {
        watch_ = makeLater<browser::ConditionWatch>(*home(), *resumeOn_, isSignIn_);
        // Queued, because ending a takeover from inside a tab's signal could pull the tab away.
        connect(watch_.get(), &browser::ConditionWatch::met, this, &Control::conditionMet,
                Qt::QueuedConnection);
    }
    url_ = home()->url();
    emit navigated();
}

void Control::equip(browser::Tab* tab) {
    const QString id = tab->id();
    if (!equipment_.contains(id))
        connect(tab, &browser::Tab::closed, this, [this, id] { equipment_.erase(id); });
    auto& [banner, help] = equipment_[id];
    if (!banner && !bannerText_.isEmpty() && browser_->hasWindow()) {
        banner = std::make_unique<assist::PageScript>(
            *tab, QStringList(), QStringList("banner"),
            json::object("message", bannerText_, "button", translated(phrase("Continue"))));
        connect(banner.get(), &assist::PageScript::said, this,
                [this] { QTimer::singleShot(0, this, &Control::bannerPressed); });
    }
    if (help || !admitted_)
        return;
    help = std::make_unique<assist::Assist>(*tab, browser_->targets());
    connect(help.get(), &assist::Assist::hinted, this, [this, tab](const protocol::Hint& hint) {
        if (tab == this->tab() || !hint.news.isEmpty())
            emit hinted(hint);
    });
    connect(help.get(), &assist::Assist::stepped, this, [this, tab](QJsonObject details) {
        details.insert("tab", tab == home() ? "main" : QString::number(tab->number()));
        // Whatever the field looks like, this is the code.
        if (isChallenge_ && details["type"] == "type") {
            details.remove("value");
            details.insert("secret", true);
        }
        emit stepped(details);
    });
}

void Control::readUrl() {
    if (home() && std::exchange(url_, home()->url()) != home()->url())
        emit navigated();
}

} // namespace baton::broker
