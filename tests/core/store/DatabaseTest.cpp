#include "core/store/sqlite/SessionStore.h"
#include "core/store/sqlite/TakeoverStore.h"
#include "tests/support/Checks.h"

#include <QTemporaryDir>

using namespace baton;
using namespace baton::store::sqlite;

class DatabaseTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    QString path() const { return folder_->filePath("baton.db"); }

    static Takeover addTakeover(Database& database, const QString& id) {
        SessionStore(database).insert({.key = id, .linkSecret = id});
        const Takeover takeover{.id = id,
                                .linkSecret = id,
                                .sessionKey = id,
                                .contextId = "context",
                                .request = {.reason = "'); DROP TABLE takeovers; -- ✓"}};
        TakeoverStore(database).insert(takeover);
        return takeover;
    }

private slots:
    void init() { folder_.emplace(); }

    void aMigrationKeepsWhatWasStored() {
        QString reason;
        {
            Database old(path());
            reason = addTakeover(old, "a").request.reason;
        }
        const QStringList next = Database::bundledMigrations()
                                 << "ALTER TABLE takeovers ADD COLUMN extra TEXT;\n";
        for (int opening = 0; opening < 2; ++opening) {
            Database migrated(path(), next);
            QCOMPARE(TakeoverStore(migrated).find("a")->request.reason, reason);
            QVERIFY(migrated.run("SELECT extra FROM takeovers").next());
        }
        VERIFY_CONTAINS(test::errorOf([&] { Database older(path()); }), "from a newer Baton");
    }

    void aSaveErrorKeepsItsIdAndArguments() {
        Database database(path());
        Takeover takeover = addTakeover(database, "a");
        QVERIFY(TakeoverStore(database).find("a")->saveError.isEmpty());
        takeover.saveError = Message("The database %1 failed: %2.").arg("baton.db", "full");
        QVERIFY(TakeoverStore(database).update(takeover));
        QVERIFY(TakeoverStore(database).find("a")->saveError == takeover.saveError);
    }

    void aSaveErrorOfVersion8KeepsItsEnglishText() {
        {
            Database current(path());
            addTakeover(current, "a");
            current.run("ALTER TABLE takeovers DROP COLUMN save_error_parts");
            current.run("DELETE FROM schema_version WHERE version = 9");
            current.run("UPDATE takeovers SET save_error = 'The disk is full.'");
        }
        Database migrated(path());
        QCOMPARE(TakeoverStore(migrated).find("a")->saveError.english(), "The disk is full.");
    }

    void aMigrationThatFailsChangesNothing() {
        const QStringList broken = Database::bundledMigrations() << "DROP TABLE tokens;\nNONSENSE;\n";
        VERIFY_CONTAINS(test::errorOf([&] { Database database(path(), broken); }), "syntax error");
        QVERIFY(!Database(path()).run("SELECT * FROM tokens").next());
    }

    void ofTwoBrokersThatTakeOneWins() {
        Database one(path());
        Database two(path());
        Takeover ours = addTakeover(one, "a");
        Takeover theirs = *TakeoverStore(two).find("a");
        ours.state.seat = "ours";
        theirs.state.seat = "theirs";
        QVERIFY(TakeoverStore(one).update(ours));
        QVERIFY(!TakeoverStore(two).update(theirs));
        QCOMPARE(TakeoverStore(two).find("a")->state.seat, "ours");
    }

    void theSchemaItselfAllowsOneOpenTakeoverAndOneEnd() {
        Database database(path());
        Takeover takeover = addTakeover(database, "a");
        VERIFY_CONTAINS(test::errorOf([&] { addTakeover(database, "b"); }), "UNIQUE");
        takeover.state.endedAt = TimePoint();
        QVERIFY(TakeoverStore(database).update(takeover));
        QVERIFY(!TakeoverStore(database).update(takeover));
        addTakeover(database, "c");
    }
};

QTEST_GUILESS_MAIN(DatabaseTest)
#include "DatabaseTest.moc"
