#pragma once

#include "core/broker/Broker.h"
#include "tests/support/Await.h"
#include "tests/support/fake/Launcher.h"

#include <QTemporaryDir>

#include <atomic>

namespace baton::fake {

// NOLINTBEGIN(bugprone-throwing-static-initialization): only memory can run out, which may end a test.
inline const Principal agent{.id = "agent-id", .name = "invoice-sync", .role = Role::Agent, .states = "*"};
inline const Principal otherAgent{.id = "other-id", .name = "payroll", .role = Role::Agent, .states = "pay*"};
inline const Principal admin{.id = "admin-id", .name = "admin", .role = Role::Admin};
inline const Holder ann{"ann-seat", "ann"};
inline const Holder bob{"bob-seat", "bob"};

inline const QString shopHost = "shop.example.com";
inline const QString shop = "https://" + shopHost;
// NOLINTEND(bugprone-throwing-static-initialization)

/// An agent's session. It shares the browser, so that the browser can still answer once the broker has gone.
struct Job {
    Principal who;
    SessionRecord session;
    Browser::Ptr browser;

    Tab& tab() const { return browser->firstTab(); }
};

/// A real broker, store and key file in a temporary home, with fake browsers and a clock that stands still.
/// Its helpers run the event loop until they have their result.
class BrokerFixture {
public:
    /// `settings` is as in settings.json.
    explicit BrokerFixture(QJsonObject settings = {});
    ~BrokerFixture();

    broker::Broker& broker() { return *broker_; }
    broker::Takeovers& takeovers() { return broker_->takeovers(); }
    Launcher& launcher() { return launcher_; }
    Calls& calls() { return launcher_.calls(); }
    void advanceClock(Duration step) { now_ += step.count(); }

    /// Destroys the broker with no warning. The store and the browsers go on.
    void destroyBroker() { broker_.reset(); }
    /// Destroys the broker and the store, and opens new ones in the same home.
    void restart();
    /// Delivers the store's answers so far, and the events that follow from them.
    void runPendingEvents();

    /// `login` names a saved login to open the session with.
    broker::SessionOrder order(const Principal& who, const QString& id, const QString& login = {});
    /// Both open a session whose tab shows the shop's sign-in page.
    Job start(const Principal& who = agent, const QString& id = "job", const QString& login = {});
    Job attach(const Principal& who = agent, const QString& id = "job", const QString& login = {});

    Task<broker::Asked> beginAsking(const Job& job, Request request = {});
    /// Gives the takeover's id.
    QString ask(const Job& job, const Request& request = {});
    /// As `ask`, and then Ann takes it.
    QString askAndTake(const Job& job, const Request& request = {});
    /// Asks for a one-time code for the page that the job's tab shows.
    QString askForCode(const Job& job);
    Takeover takeover(const QString& id);
    /// Waits for the takeover's end.
    Takeover ended(const QString& id);

    /// Makes a login whose one cookie is the shop's `sid`.
    void saveLogin(const QString& name, const QString& sid);
    /// The value of the shop's cookie `sid` in a saved login. Empty if it has none.
    QString savedSid(const QString& name);

private:
    void open();

    QTemporaryDir folder_;
    Home home_{folder_.path()};
    Settings settings_;
    /// The store's threads read it too.
    std::atomic<std::int64_t> now_ = epochMs(systemNow());
    Launcher launcher_;
    std::unique_ptr<vault::KeySource> keys_;
    std::unique_ptr<store::Store> store_;
    std::unique_ptr<broker::Broker> broker_;
};

/// Runs the event loop until the condition holds. False if it does not within half a minute.
bool eventually(const std::function<bool()>& condition);

/// Awaits the task as a caller would. Gives the code of its error, or nothing if it succeeds.
template <class T>
Task<std::optional<ErrorCode>> outcomeOf(Task<T> task) {
    try {
        co_await task;
    } catch (const Error& error) {
        co_return error.code();
    }
    co_return std::nullopt;
}

/// Makes a call that gives a task, and waits for it. Gives the code of its error, or nothing if it succeeds.
template <class Action>
std::optional<ErrorCode> failureOf(Action action) {
    try {
        awaited(action());
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

} // namespace baton::fake
