#include "ui/queue/QueueModel.h"

#include "ui/queue/Countdown.h"
#include "ui/widgets/RowList.h"

#include <QAbstractItemModelTester>
#include <QTest>

#include <random>

using namespace baton;
using namespace baton::ui;

class QueueModelTest : public QObject {
    Q_OBJECT

    client::BrokerLink link_{{}};

    static QStringList titlesOf(const QueueModel& model) {
        QStringList titles;
        for (int row = 0; row < model.rowCount(); ++row)
            titles << model.index(row).data().toString().section(" · ", 0, 0);
        return titles;
    }

private slots:
    void sectionsGoByUrgencyThenDeadline() {
        client::BrokerMirror mirror(link_);
        QueueModel model(mirror);
        const TimePoint now = systemNow();
        mirror.replace({{{.id = "1", .reason = "late", .site = "shop.example", .expiresAt = now + 9min},
                         {.id = "2",
                          .agent = "payroll",
                          .reason = "urgent",
                          .urgency = Urgency::High,
                          .expiresAt = now + 1h},
                         {.id = "3", .reason = "soon", .expiresAt = now + 1min, .waiting = 20},
                         {.id = "4",
                          .agent = "crm",
                          .reason = "theirs",
                          .status = Status::Active,
                          .operatorName = "desk-2"},
                         {.id = "5", .reason = "own", .status = Status::Active, .mine = true}}});
        QCOMPARE(titlesOf(model),
                 QStringList({"Yours", "own", "Waiting", "urgent", "soon", "late", "With others", "theirs"}));
        QCOMPARE(model.nextWaiting(), "2");
        QCOMPARE(model.indexOf("2").data(RowList::rowRole).value<Row>().badge, "▲ High");
        QCOMPARE(model.indexOf("4").data(RowList::rowRole).value<Row>().subtitle, "crm · held by desk-2");

        QCOMPARE(model.indexOf("3").data(RowList::rowRole).value<Row>().badge, "20 waiting");

        model.setFilter(" SHOP  la");
        QCOMPARE(titlesOf(model), QStringList({"Yours", "own", "Waiting", "late"}));
        QCOMPARE(model.nextWaiting(), "1");
    }

    void changesOneByOneEndWhereASnapshotWould() {
        client::BrokerMirror mirror(link_);
        QueueModel model(mirror);
        const QAbstractItemModelTester tester(&model);
        std::mt19937 random(3);
        for (int step = 0; step < 600; ++step) {
            const QString id = QString::number(random() % 6);
            const auto status = static_cast<Status>(random() % 3);
            mirror.apply({.takeover = {{.id = id,
                                        .reason = id,
                                        .urgency = static_cast<Urgency>(random() % 3),
                                        .status = status,
                                        .mine = status == Status::Active && random() % 2 == 0,
                                        .expiresAt = fromEpochMs(static_cast<int>(random() % 4))}}});
            QCOMPARE(titlesOf(model), titlesOf(QueueModel(mirror)));
        }
    }

    void theCountdownRoundsUp() {
        QCOMPARE(countdown(251'001ms), "4:12");
        QCOMPARE(countdown(1h + 4min + 2s), "1:04:02");
        QCOMPARE(countdown(-5s), "0:00");
    }
};

QTEST_MAIN(QueueModelTest)
#include "QueueModelTest.moc"
