#include "core/async/Task.h"

#include "core/async/Workers.h"
#include "core/platform/Files.h"
#include "core/platform/Log.h"
#include "tests/support/Await.h"

#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <stdexcept>

using namespace baton;

namespace {

/// What the coroutines of a test have done, in order.
QStringList steps;

auto noteAtExit(const char* step) {
    return qScopeGuard([step] { steps << step; });
}

Task<int> valueAfter(Deferred<> gate) {
    const auto local = noteAtExit("inner local");
    co_await gate;
    steps << "inner went on";
    co_return 7;
}

Task<> failAfter(Deferred<> gate, Message cause) {
    co_await gate;
    throw Error(ErrorCode::Conflict, cause);
}

Task<> overflowAfter(Deferred<> gate) {
    co_await gate;
    throw std::overflow_error("too many gates");
}

template <class T>
Task<> noteOutcome(Task<T> task) {
    try {
        co_await task;
        steps << "succeeded";
    } catch (const Error& error) {
        steps << error.message();
    }
}

Error ownerClosed() {
    return {ErrorCode::Conflict, "The owner has closed."};
}

class Owner {
public:
    Task<> wait(Deferred<> gate) {
        const auto local = noteAtExit("local");
        try {
            co_await gate;
        } catch (const Error&) {
            steps << "caught";
        }
        steps << name_;
    }

    Task<> waitForTask(Deferred<> gate) {
        const auto local = noteAtExit("outer local");
        co_await valueAfter(gate);
        steps << name_;
    }

    Task<> callThenWait(Deferred<> first, std::function<void()> call, Deferred<> second) {
        const auto local = noteAtExit("local");
        co_await first;
        call();
        steps << "called";
        co_await second;
        steps << name_;
    }

    Task<QString> callThenReturn(Deferred<> gate, std::function<void()> call) {
        co_await gate;
        const QString name = name_;
        call();
        co_return name;
    }

    Task<> resolveAtExit(Deferred<> gate, Deferred<> next) {
        const auto local = qScopeGuard([next] { next.resolve(); });
        co_await gate;
        steps << name_;
    }

    Task<> fail(Deferred<> gate) const {
        co_await gate;
        throw Error(ErrorCode::Conflict, Message::verbatim(name_));
    }

    Task<QString> name() { co_return name_; }
    const TaskScope& tasks() const { return tasks_; }

private:
    QString name_ = "went on";

    friend TaskScope;
    TaskScope tasks_{ownerClosed};
};

Task<> waitFor(Owner* /*owner*/, Deferred<> gate) {
    co_await gate;
    steps << "went on";
}

void noteFailure(const Error& error) {
    steps << error.message();
}

/// Runs everything that has been queued for the event loop so far.
void runQueuedCalls() {
    const Deferred<> reached;
    callLater([reached] { reached.resolve(); });
    awaited(reached);
}

} // namespace

class TaskTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { log::open(logFolder_.filePath("test.log"), "info"); }

    void init() {
        steps.clear();
        owner_ = std::make_unique<Owner>();
        gate_ = {};
    }

    void givesAValueAndDestroysLocalsOnce() {
        {
            const Task<int> task = valueAfter(gate_);
            QVERIFY(!task.isSettled());
            gate_.resolve();
            QCOMPARE(awaited(task), 7);
        }
        QCOMPARE(steps, QStringList({"inner went on", "inner local"}));
    }

    void copiesAMemberThatItReturns() {
        QCOMPARE(awaited(owner_->name()), "went on");
        QCOMPARE(awaited(owner_->name()), "went on");
    }

    void ownerCancelsAtADeferred() {
        owner_->tasks().start(owner_->wait(gate_));
        owner_.reset();
        QCOMPARE(steps, QStringList{"local"});
        gate_.resolve();
        runQueuedCalls();
        QCOMPARE(steps, QStringList{"local"});
    }

    void ownerCancelsANestedTask() {
        owner_->tasks().start(owner_->waitForTask(gate_));
        owner_.reset();
        gate_.resolve();
        runQueuedCalls();
        QCOMPARE(steps, QStringList({"inner local", "outer local"}));
    }

    void ownerCancelsAFunctionThatTakesItFirst() {
        const Task<> task = waitFor(owner_.get(), gate_);
        owner_.reset();
        gate_.resolve();
        QVERIFY_THROWS_EXCEPTION(Error, awaited(task));
        QCOMPARE(steps, QStringList());
    }

    void aCoroutineThatDestroysItsOwnerStopsAtItsNextWait_data() {
        QTest::addColumn<bool>("atOnce");
        QTest::addColumn<bool>("nextIsReady");
        QTest::newRow("later, and the next wait is pending") << false << false;
        QTest::newRow("later, and the next wait is ready") << false << true;
        QTest::newRow("before the call has returned") << true << true;
    }

    void aCoroutineThatDestroysItsOwnerStopsAtItsNextWait() {
        QFETCH(bool, atOnce);
        QFETCH(bool, nextIsReady);
        const Deferred<> next;
        if (atOnce)
            gate_.resolve();
        if (nextIsReady)
            next.resolve();
        const Task<> waiter = noteOutcome(owner_->callThenWait(gate_, [this] { owner_.reset(); }, next));
        gate_.resolve();
        next.resolve();
        awaited(waiter);
        QCOMPARE(steps, QStringList({"called", "local", "The owner has closed."}));
    }

    void aCoroutineThatDestroysItsOwnerGivesNoValue() {
        const Task<> waiter = noteOutcome(owner_->callThenReturn(gate_, [this] { owner_.reset(); }));
        gate_.resolve();
        awaited(waiter);
        QCOMPARE(steps, QStringList{"The owner has closed."});
    }

    void cleanupOfOneCancelledCoroutineResumesNoOther() {
        const Deferred<> next;
        owner_->tasks().start(owner_->wait(next));
        owner_->tasks().start(owner_->resolveAtExit(gate_, next));
        owner_.reset();
        QCOMPARE(steps, QStringList{"local"});
    }

    void theWaiterGetsItsErrorFromTheEventLoop() {
        const Task<> waiter = noteOutcome(owner_->wait(gate_));
        owner_.reset();
        QVERIFY(!waiter.isSettled());
        awaited(waiter);
        QCOMPARE(steps, QStringList({"local", "The owner has closed."}));
    }

    void aWaiterThatIsCancelledMeanwhileGetsNoError() {
        {
            const Task<> waiter = noteOutcome(owner_->wait(gate_));
            owner_.reset();
        }
        runQueuedCalls();
        QCOMPARE(steps, QStringList{"local"});
    }

    void droppingAFreeTaskCancelsIt() {
        {
            const Task<int> task = valueAfter(gate_);
        }
        gate_.resolve();
        QCOMPARE(steps, QStringList{"inner local"});
    }

    void aScopeKeepsAFreeTaskThatItStarted() {
        owner_->tasks().start(valueAfter(gate_));
        gate_.resolve();
        QCOMPARE(steps, QStringList({"inner went on", "inner local"}));
    }

    void aMemberTaskOutlivesItsWaiter() {
        {
            const Task<> waiter = noteOutcome(owner_->wait(gate_));
        }
        QCOMPARE(steps, QStringList());
        gate_.resolve();
        QCOMPARE(steps, QStringList({"went on", "local"}));
    }

    void aFailureThatNobodyAwaitsIsLoggedWithItsCause() {
        owner_->tasks().start(failAfter(gate_, "The gate is rusty."));
        owner_->tasks().start(failAfter(resolved(), "The gate is missing."));
        owner_->tasks().start(overflowAfter(gate_));
        owner_->tasks().start(ignoringFailure(failAfter(gate_, "The gate is harmless.")));
        gate_.resolve();
        const QByteArray logged = readFile(logFolder_.filePath("test.log"));
        QCOMPARE(logged.count("warning A background task failed: The gate is rusty."), 1);
        QCOMPARE(logged.count("warning A background task failed: The gate is missing."), 1);
        QCOMPARE(logged.count("warning A background task failed: too many gates"), 1);
        QVERIFY(!logged.contains("harmless"));
    }

    void aHandlerGetsTheFailure() {
        owner_->tasks().start(failAfter(resolved(), "At once."), noteFailure);
        owner_->tasks().start(failAfter(gate_, "Later."), noteFailure);
        gate_.resolve();
        QCOMPARE(steps, QStringList({"At once.", "Later."}));
    }

    void aHandlerHearsThatAnotherScopeCancelledTheTask() {
        const TaskScope starter;
        starter.start(owner_->fail(gate_), noteFailure);
        owner_.reset();
        QCOMPARE(steps, QStringList());
        runQueuedCalls();
        QCOMPARE(steps, QStringList{"The owner has closed."});
    }

    void aHandlerIsNotCalledAfterItsScopeHasGone() {
        {
            const TaskScope starter;
            starter.start(owner_->fail(gate_), noteFailure);
            starter.start(failAfter(gate_, "Never."), noteFailure);
        }
        gate_.resolve();
        runQueuedCalls();
        QCOMPARE(steps, QStringList());
    }

    void waitAtMostEndsWithTheTaskAndNeverFails() {
        const Task<> waiting = waitAtMost(1h, failAfter(gate_, "Never."));
        QVERIFY(!waiting.isSettled());
        gate_.resolve();
        awaited(waiting);
        awaited(waitAtMost(1h, failAfter(gate_, "Never.")));
    }

    void waitAtMostCancelsOnlyAFreeTask() {
        awaited(waitAtMost(1ms, noteOutcome(valueAfter(gate_))));
        awaited(waitAtMost(1ms, owner_->wait(gate_)));
        gate_.resolve();
        QCOMPARE(steps, QStringList({"inner local", "went on", "local"}));
    }

    void allSettledWaitsForEveryTask() {
        const Deferred<> last;
        std::vector<Task<>> tasks;
        tasks.push_back(failAfter(gate_, "Never."));
        tasks.push_back(noteOutcome(valueAfter(last)));
        tasks.push_back(owner_->fail(Deferred<>()));
        const Task<> all = allSettled(std::move(tasks));
        gate_.resolve();
        owner_.reset();
        runQueuedCalls();
        QVERIFY(!all.isSettled());
        last.resolve();
        awaited(all);
        QCOMPARE(steps.last(), "succeeded");
    }

    void workersTurnAnyExceptionIntoAnError() {
        Workers workers(1);
        const auto failing = workers.run([]() -> int { throw std::overflow_error("too many gates"); });
        QVERIFY_THROWS_EXCEPTION(Error, awaited(failing));
    }

private:
    QTemporaryDir logFolder_;
    std::unique_ptr<Owner> owner_;
    Deferred<> gate_;
};

QTEST_GUILESS_MAIN(TaskTest)
#include "TaskTest.moc"
