#include "core/broker/TakeoverPages.h"

#include "core/json/Json.h"
#include "core/errors/Language.h"
#include "core/platform/Random.h"
#include "core/chromium/storage/StorageTransfer.h"
#include "core/chromium/gateway/PauseRecord.h"

namespace baton::broker {
namespace {

constexpr Duration inputTime = 1s;
constexpr Duration picturingTime = 500ms;

} // namespace

TakeoverPages::TakeoverPages(Session& session, const Takeover& takeover)
    : session_(&session), use_(session.use()), contextId_(takeover.contextId), targetId_(takeover.targetId),
      resumeOn_(takeover.request.resumeOn), isSignIn_(takeover.request.isSignIn),
      isChallenge_(takeover.request.challenge.has_value()), recordValues_(takeover.request.recordValues),
      admitted_(takeover.state.takenAt.has_value()) {
    if (takeover.request.banner && !takeover.state.startedByPerson)
        bannerText_ = (takeover.request.reason + '\n' + takeover.request.instructions).trimmed();
    connect(&session, &Session::adopted, this, &TakeoverPages::bind);
}

void TakeoverPages::bind() {
    if (tabs_ || !session_ || !session_->browser() || session_->browser()->isInterrupted())
        return;
    browser_ = session_->browser();
    connect(browser_.get(), &page::Browser::interrupted, this, &TakeoverPages::suspend, Qt::UniqueConnection);
    gateway::PauseRecord::of(*browser_).noteStart(contextId_);
    tabs_ = makeLater<ContextTabs>(*browser_, contextId_, targetId_);
    if (browser_->tab(frontId_))
        tabs_->bringToFront(frontId_);
    connect(tabs_.get(), &ContextTabs::added, this, &TakeoverPages::equip);
    connect(tabs_.get(), &ContextTabs::changed, this, &TakeoverPages::readUrl);
    connect(tabs_.get(), &ContextTabs::changed, this, &TakeoverPages::tabsChanged);
    connect(tabs_.get(), &ContextTabs::homeChanged, this, &TakeoverPages::followHome);
    connect(tabs_.get(), &ContextTabs::frontChanged, this, [this] {
        if (tab())
            emit tabChanged();
    });
    for (page::Tab* each : tabs_->all())
        equip(each);
    followHome();
    if (tab())
        emit tabChanged();
}

void TakeoverPages::suspend() {
    if (!tab())
        return;
    targetId_ = home()->id();
    frontId_ = tab()->id();
    watch_.reset();
    tabs_.reset();
    equipment_.clear();
    emit tabChanged();
}

Task<> TakeoverPages::settled() const {
    const QPointer self(this);
    if (const page::Browser::Ptr browser = browser_)
        co_await browser->settled();
    // Its scripts know which fields were typed in before.
    if (const assist::TabAssist* help = self && tab() && !frontId_.isEmpty() ? assistIn(tab()->id()) : nullptr)
        co_await waitAtMost(inputTime, help->running());
}

assist::TabAssist* TakeoverPages::assistIn(const QString& tabId) const {
    const auto found = equipment_.find(tabId);
    return found == equipment_.end() ? nullptr : found->second.assist.get();
}

void TakeoverPages::admit() {
    admitted_ = true;
    if (!tab())
        return;
    for (page::Tab* each : tabs_->all())
        equip(each);
    detach(tab()->keepAwake());
}

void TakeoverPages::dismiss() {
    if (browser_ && browser_->isInterrupted())
        return void(detach(dismissLater()));
    releaseInput();
    for (assist::SecretFields* fields : secretFields())
        fields->empty();
    detach(emptyAfterInput());
    if (!browser_ || !browser_->hasWindow())
        return;
    admitted_ = false;
    for (auto& [id, each] : equipment_)
        each.assist.reset();
}

Task<> TakeoverPages::dismissLater() {
    const QPointer self(this);
    co_await settled();
    if (self && tab())
        for (assist::SecretFields* fields : secretFields())
            fields->empty();
}

/// The operator's last keys may still be on their way.
Task<> TakeoverPages::emptyAfterInput() {
    const QPointer self(this);
    co_await inputHandled();
    if (self)
        for (assist::SecretFields* fields : secretFields())
            fields->empty();
}

Task<> TakeoverPages::inputHandled() {
    if (tab())
        co_await waitAtMost(inputTime, tab()->input().drained());
}

std::vector<assist::SecretFields*> TakeoverPages::secretFields() const {
    std::vector<assist::SecretFields*> all;
    for (const auto& [id, each] : equipment_) {
        if (each.assist)
            all.push_back(&each.assist->secrets());
        if (each.windowSecrets)
            all.push_back(each.windowSecrets.get());
    }
    return all;
}

void TakeoverPages::releaseInput() {
    if (tabs_)
        for (page::Tab* each : tabs_->all())
            each->input().apply(protocol::ReleaseAll());
}

Task<> TakeoverPages::handBack(bool emptySecrets) {
    const QPointer self(this);
    releaseInput();
    // The agent has a connection of its own, and could otherwise read a field before its last letter.
    co_await inputHandled();
    if (!self || !tab())
        co_return;
    std::vector<Task<>> tasks;
    const auto secrets = secretFields();
    if (emptySecrets && (admitted_ || std::ranges::any_of(secrets, &assist::SecretFields::wereTypedIn)))
        for (page::Tab* each : tabs_->all())
            tasks.push_back(each->unblock());
    co_await allSettled(std::exchange(tasks, {}));
    if (!self)
        co_return;
    for (assist::SecretFields* fields : secretFields())
        if (!emptySecrets)
            tasks.push_back(fields->emptySpent());
        else if (admitted_ || fields->wereTypedIn())
            tasks.push_back(fields->emptyNow());
    co_await allSettled(std::move(tasks));
}

Task<QByteArray> TakeoverPages::lastPicture(bool mayBeFromTheCast) {
    const QPointer front(tab());
    if (!front || front->holdsCode() || !browser_->isConnected() ||
        front->state().trouble != protocol::Trouble::None)
        co_return QByteArray();
    // The cast can lag behind a field that has just gone.
    assist::TabAssist* help = assistIn(front->id());
    const bool wasSecret = help && help->hasSeenSecret();
    if (wasSecret && co_await help->showsSecret())
        co_return QByteArray();
    if (!front)
        co_return QByteArray();
    if (mayBeFromTheCast && !wasSecret && front->screencast().latest())
        co_return QByteArray(front->screencast().latest()->jpeg);
    co_return co_await front->picture("jpeg", picturingTime);
}

void TakeoverPages::finish() {
    if (browser_)
        gateway::PauseRecord::of(*browser_).noteEnd(contextId_);
    emit finished();
    watch_.reset();
    tabs_.reset();
    session_.clear();
    equipment_.clear();
    use_.reset();
    browser_.reset();
}

void TakeoverPages::followHome() {
    if (!home())
        return emit contextGone();
    if (resumeOn_) {
        watch_ = makeLater<page::ConditionWatch>(*home(), *resumeOn_, isSignIn_);
        // Queued, because ending a takeover from inside a tab's signal could pull the tab away.
        connect(watch_.get(), &page::ConditionWatch::met, this, &TakeoverPages::conditionMet,
                Qt::QueuedConnection);
    }
    url_ = home()->url();
    emit navigated();
}

void TakeoverPages::equip(page::Tab* tab) {
    const QString id = tab->id();
    if (!equipment_.contains(id))
        connect(tab, &page::Tab::closed, this, [this, id] { equipment_.erase(id); });
    auto& [banner, help, windowScript, windowSecrets] = equipment_[id];
    if (!windowScript && browser_->hasWindow()) {
        windowScript =
            std::make_unique<assist::PageScript>(*tab, QStringList("locators"), QStringList("secrets"));
        windowSecrets = std::make_unique<assist::SecretFields>(*windowScript);
        notePasswordsOf(*windowSecrets);
    }
    if (!banner && !bannerText_.isEmpty() && browser_->hasWindow()) {
        banner = std::make_unique<assist::PageScript>(
            *tab, QStringList(), QStringList("banner"),
            json::object("message", bannerText_, "button", translated(phrase("Continue"))));
        connect(banner.get(), &assist::PageScript::said, this,
                [this] { QTimer::singleShot(0, this, &TakeoverPages::bannerPressed); });
    }
    if (help || !admitted_)
        return;
    help = std::make_unique<assist::TabAssist>(*tab, browser_->targets(), recordValues_);
    notePasswordsOf(help->secrets());
    connect(&help->challenges(), &assist::HttpAuth::passwordGiven, this, [this](const QString& password) {
        gateway::PauseRecord::of(*browser_).passwords().note(randomId("http"), password);
    });
    connect(help.get(), &assist::TabAssist::hinted, this, [this, tab](const protocol::Hint& hint) {
        if (tab == this->tab() || !hint.news.isEmpty())
            emit hinted(hint);
    });
    connect(help.get(), &assist::TabAssist::stepped, this, [this, tab](QJsonObject details) {
        details.insert("tab", tab == home() ? "main" : QString::number(tab->number()));
        // Whatever the field looks like, this is the code.
        if (isChallenge_ && details["type"] == "type") {
            details.remove("value");
            details.insert("secret", true);
        }
        emit stepped(details);
    });
}

void TakeoverPages::notePasswordsOf(const assist::SecretFields& fields) {
    auto& record = gateway::PauseRecord::of(*browser_);
    connect(&fields, &assist::SecretFields::passwordTyped, &record,
            [&record](const QString& entry, const QString& password) {
                record.passwords().note(entry, password);
            });
}

void TakeoverPages::readUrl() {
    if (home() && std::exchange(url_, home()->url()) != home()->url())
        emit navigated();
}

} // namespace baton::broker
