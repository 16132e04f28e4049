#include "tests/support/fake/BrokerFixture.h"

#include <QTest>

using namespace baton;
using namespace baton::fake;

class HistorySearchTest : public QObject {
    Q_OBJECT

private slots:
    void searchesPastTheLimitAreRefusedUntilOthersEnd() {
        BrokerFixture fixture;
        broker::History& history = fixture.broker().history();
        const auto list = [&] { return history.list(admin, {}); };
        const auto count = [&] { return history.statistics(admin, {}, QTimeZone::utc()); };

        // The event loop does not run here, so no search can end.
        std::vector<Task<store::TakeoverPage>> admitted;
        admitted.reserve(limits::historySearches);
        for (int i = 0; i < limits::historySearches; ++i)
            admitted.push_back(list());
        QCOMPARE(failureOf(list), ErrorCode::TooMany);
        QCOMPARE(failureOf(count), ErrorCode::TooMany);

        for (const auto& search : admitted)
            QVERIFY(awaited(search).takeovers.empty());
        QCOMPARE(failureOf(list), std::nullopt);
        QCOMPARE(failureOf(count), std::nullopt);
    }
};

QTEST_GUILESS_MAIN(HistorySearchTest)
#include "HistorySearchTest.moc"
