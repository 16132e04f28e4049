#include "ui/settings/RunToEnd.h"

#include <QTest>

using namespace baton;

namespace {

Task<int> save(Deferred<> step, std::shared_ptr<bool> saved) {
    co_await step;
    *saved = true;
    co_return 7;
}

} // namespace

class RunToEndTest : public QObject {
    Q_OBJECT

private slots:
    void itGivesTheResult() {
        const Deferred<> step;
        const Task<int> task = ui::runToEnd(save(step, std::make_shared<bool>()));
        step.resolve();
        QVERIFY(task.isSettled());
        QCOMPARE(task.result(), 7);
    }

    void aSaveGoesOnWhenItsTaskIsDroppedAndIsThenFreed() {
        const Deferred<> step;
        const auto saved = std::make_shared<bool>();
        {
            const Task<int> dropped = ui::runToEnd(save(step, saved));
        }
        step.resolve();
        QVERIFY(*saved);
        QCOMPARE(saved.use_count(), 1);
    }
};

QTEST_GUILESS_MAIN(RunToEndTest)
#include "RunToEndTest.moc"
