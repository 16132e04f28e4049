#include "core/async/EpollDispatcher.h"

#include "core/async/Task.h"

#include <QAbstractEventDispatcher>
#include <QElapsedTimer>
#include <QSocketNotifier>
#include <QTest>
#include <QThread>
#include <QTimer>

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <thread>

using namespace baton;

namespace {

/// A connected pair of sockets, and a notifier that counts on the first.
struct Line {
    explicit Line(QSocketNotifier::Type type = QSocketNotifier::Read) {
        ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
        notifier = std::make_unique<QSocketNotifier>(ends[0], type);
        QObject::connect(notifier.get(), &QSocketNotifier::activated, [this] { ++heard; });
    }

    ~Line() {
        notifier.reset();
        for (const int end : ends)
            ::close(end);
    }

    void speak() const { QCOMPARE(::write(ends[1], "x", 1), 1); }

    std::array<int, 2> ends{};
    std::unique_ptr<QSocketNotifier> notifier;
    int heard = 0;
};

} // namespace

class EpollDispatcherTest : public QObject {
    Q_OBJECT

private slots:
    void timersFireInOrderAndNeverEarly() {
        QEventLoop loop;
        QElapsedTimer clock;
        clock.start();
        QList<int> order;
        QTimer stopped;
        stopped.callOnTimeout([&] { order << 0; });
        for (const int delay : {10, 20, 30})
            QTimer::singleShot(delay, &loop, [&, delay] {
                order << (clock.elapsed() >= delay ? delay : -1);
                stopped.stop();
                if (delay == 30)
                    loop.quit();
            });
        stopped.start(10);
        QVERIFY(stopped.remainingTime() <= 10);
        loop.exec();
        QCOMPARE(order, QList({10, 20, 30}));
    }

    void aTimerThatIsAlwaysDueStarvesNoSocket() {
        QTimer busy;
        int ticks = 0;
        busy.callOnTimeout([&] { ++ticks; });
        busy.start(0);
        const Line line;
        line.speak();
        QTRY_VERIFY(line.heard > 0 && ticks > 1);
    }

    void anotherThreadWakesASleepingLoop() {
        for (int round = 0; round < 200; ++round) {
            QEventLoop loop;
            const std::jthread other([&] { QMetaObject::invokeMethod(&loop, [&] { loop.exit(7); }); });
            QCOMPARE(loop.exec(), 7);
        }
    }

    void aDescriptorsNumberCanBeUsedAgain() {
        auto first = std::make_unique<Line>();
        QCoreApplication::processEvents();
        const int number = first->ends[0];
        first.reset();
        const Line second;
        QCOMPARE(second.ends[0], number);
        second.speak();
        QTRY_VERIFY(second.heard > 0);
    }

    void aNotifierThatAnotherSwitchesOffIsNotTold() {
        Line one(QSocketNotifier::Write);
        Line other(QSocketNotifier::Write);
        for (const Line* line : {&one, &other})
            connect(line->notifier.get(), &QSocketNotifier::activated, [&] {
                one.notifier->setEnabled(false);
                other.notifier->setEnabled(false);
            });
        QCoreApplication::processEvents();
        QCOMPARE(one.heard + other.heard, 1);
    }

    void aSettledDeferredKeepsNoTimerAndNoValue() {
        auto value = std::make_shared<int>();
        const std::weak_ptr watched = value;
        Deferred<std::shared_ptr<int>>()
            .rejectAfter(1h, {ErrorCode::Unavailable, "Late."})
            .resolve(std::move(value));
        QTRY_VERIFY(watched.expired());
    }
};

int main(int argc, char** argv) {
    return [&]() noexcept {
        useEpoll(*QThread::currentThread());
        const QCoreApplication application(argc, argv);
        EpollDispatcherTest test;
        return QTest::qExec(&test, argc, argv);
    }();
}

#include "EpollDispatcherTest.moc"
