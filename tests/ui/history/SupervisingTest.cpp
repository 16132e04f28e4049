#include "core/http/Router.h"
#include "core/http/Server.h"
#include "tests/support/WindowScene.h"
#include "ui/settings/SettingsDialog.h"

#include <QPlainTextEdit>
#include <QScrollBar>

using namespace baton;
using namespace baton::ui;

namespace {

Task<> noteFailure(Task<QJsonObject> call, QString* message) {
    try {
        co_await call;
    } catch (const Error& error) {
        *message = error.message();
    }
}

} // namespace

class SupervisingTest : public WindowScene {
    Q_OBJECT

    QTreeWidget* table() const { return shown<QTreeWidget>("takeovers"); }
    int rows() const { return table() ? table()->topLevelItemCount() : 0; }
    QString timeline() const { return shown<QTextEdit>("timeline")->toPlainText(); }

    void choose(const QString& name, const QString& entry) const {
        auto* choice = shown<QComboBox>(name);
        choice->setCurrentText(entry);
        QCOMPARE(choice->currentText(), entry);
        emit choice->activated(choice->currentIndex());
    }

private slots:
    void initTestCase() { startScene(); }
    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void theHistoryFollowsTheQueueAndTellsEachStory() {
        click("historyTab");
        QTRY_COMPARE(text("emptyTitle"), "No takeover matches");
        call("GET", ask(0, {{"reason", "Late"}, {"timeout", 1}}) + "?wait=20");
        QTRY_COMPARE(text("timeout_rate"), "100%");

        const QString route = ask(1, {{"reason", "<b>Sign in</b>"}});
        takeNext();
        QTRY_VERIFY_WITH_TIMEOUT(hasPicture(), patienceMs);
        call("POST", route + "/messages", {{"text", "Use the shared account"}});
        shown<QLineEdit>("note")->setText("Done");
        press(Qt::Key_Return, Qt::ControlModifier);
        call("GET", route + "?wait=20");
        click("historyTab");
        QTRY_COMPARE(text("total"), "2");
        QCOMPARE(text("success_rate"), "50%");
        VERIFY_CONTAINS(shown("dayChart")->accessibleDescription(), "1 completed, 1 timed out");
        QTRY_COMPARE(rows(), 2);
        QCOMPARE(table()->topLevelItem(0)->text(1), "<b>Sign in</b>");
        table()->setCurrentItem(table()->topLevelItem(0));
        QTRY_VERIFY(shown("keptPicture"));
        for (const char* line :
             {"Taken by admin", "invoice-sync: Use the shared account", "Completed by admin", "Note: Done"})
            VERIFY_CONTAINS(timeline(), line);
        click("nextPicture");
        QTRY_VERIFY(shown<QPushButton>("nextPicture")->text().startsWith("End"));

        choose("outcome", "Timed out");
        QTRY_COMPARE(rows(), 1);
        QTRY_VERIFY(timeline().endsWith("Timed out"));
        choose("outcome", "All outcomes");
        QTest::keyClicks(shown("search"), "sign");
        QTRY_COMPARE(text("success_rate"), "100%");

        click("exportHistory");
        chooseFile(folder_.filePath("all"));
        QTRY_VERIFY(text("noticeText").startsWith("Exported"));
        QCOMPARE(readFile(folder_.filePath("all.csv")).count('\n'), 2);
        click("auditTrail");
        QTRY_VERIFY(shown<QTreeWidget>("audit")->topLevelItem(0));
        QCOMPARE(shown<QTreeWidget>("audit")->topLevelItem(0)->text(2), "Exported");
        auto* audit = shown<QTreeWidget>("audit");
        QTest::keyClicks(shown("auditWho"), "nobody & co");
        QTRY_VERIFY(audit->topLevelItemCount() == 0 && shown("cancel")->isEnabled());
        QTest::keyClick(shown("auditWho"), Qt::Key_Return);
        QVERIFY(shown("audit"));
        shown<QLineEdit>("auditWho")->setText("admin");
        QTest::keyClicks(shown("auditSubject"), route.section('/', -1) + ' ');
        QTRY_VERIFY(audit->topLevelItem(0));
        QVERIFY(audit->findItems("Exported", Qt::MatchExactly, 2).isEmpty());
        emit audit->itemActivated(audit->findItems("Taken", Qt::MatchExactly, 2).first(), 0);
        QVERIFY(!shown("audit"));
        QCOMPARE(shown<QLineEdit>("search")->text(), route.section('/', -1));
        QTRY_VERIFY(timeline().contains(route.section('/', -1)));
    }

    void aCallThatOutlivesItsPageFailsOnceThePageHasGone() {
        auto api = std::make_unique<client::Api>(link_.locator());
        QString failure;
        const Task<> caller = noteFailure(api->call("GET", "/api/metrics"), &failure);
        api.reset();
        QCOMPARE(failure, "");
        QTRY_COMPARE(failure, "The call was given up.");
    }

    void aSessionLeadsToItsOwnHistoryWhichLoadsAsItScrolls() {
        const QString route = sessions_ + browsers_[0] + "/takeover";
        for (int i = 0; i < 120; ++i)
            call("DELETE",
                 route + '/' + call("POST", route, {{"reason", "Many"}}).value(u"takeover_id").toString());
        window_->openLink("baton://session/" + browsers_[0]);
        click("sessionHistory");
        QTRY_COMPARE(text("total"), "121");
        QTRY_COMPARE(rows(), 100);
        table()->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
        QTRY_COMPARE(rows(), 121);
        table()->setCurrentItem(table()->topLevelItem(120));
        ask(0, {{"reason", "New"}});
        QTRY_COMPARE(rows(), 122);
        QCOMPARE(table()->currentItem()->text(1), "Late");
        click("sessionFilter");
        QTRY_COMPARE(text("total"), "123");
    }

    void aGuideForAFrequentReasonShowsBesideThePage() {
        click("historyTab");
        auto* reasons = shown<QListWidget>("reasons");
        QTRY_VERIFY(reasons->count() > 0);
        QTest::mouseClick(reasons->viewport(), Qt::LeftButton, {}, {20, 10});
        QTRY_VERIFY(shown("guideDialog"));
        shown("guideDialog")->close();
        QTest::keyClick(reasons, Qt::Key_Return);
        QTRY_VERIFY(shown("guideSteps"));
        shown<QPlainTextEdit>("guideSteps")->setPlainText("<i>Tick</i>\nSend");
        shown<QLineEdit>("guideOutcome")->setText("The list");
        click("saveGuide");
        QTRY_VERIFY(!shown("guideSteps"));
        click("queueTab");
        ask(0, {{"reason", "many"}});
        QTRY_VERIFY(shown<QTextEdit>("instructions")
                        ->toPlainText()
                        .endsWith("admin\n<i>Tick</i>\nSend\nExpect: The list"));
    }

    void aWatcherIsNamedAndASupervisorCanPutBack() {
        client::BrokerLink other(link_.locator());
        other.open();
        QTRY_VERIFY(other.isConnected());
        const QString id = ask(0, {{"reason", "Sign in"}}).section('/', -1);
        takeNext();
        QVERIFY(!shown("watchers"));
        other.watch({.takeover = id});
        QTRY_COMPARE(text("watchers"), "◉ admin is watching");
        click("putBack");
        QTRY_VERIFY(!mirror_.held());
        const auto readAudit = [&] {
            client::Api admin(link_.locator());
            return awaited(admin.call("GET", "/api/audit?subject=" + id));
        };
        QCOMPARE(readAudit().value(u"entries")[0][u"deed"], "put_back");
        other.send(protocol::Take{{id}});
        QTRY_COMPARE(text("headline"), "admin is in control");
        click("recall");
        agree();
        QTRY_COMPARE(text("headline"), "Waiting for an operator");
    }

    void aChannelIsSetUpAndTestedWithItsSecretInTheVault() {
        QByteArray signature;
        const http::Server hook({"127.0.0.1", 0}, {[&signature](const http::Request& request) {
                                    signature = request.headers["webhook-signature"];
                                    return http::ready({});
                                }});
        writePrivateFile(home_.notificationsFile(), json::compact({{"untaken_after", 90}}));
        new SettingsDialog(window_.get(), home_, link_);
        shown<QTabWidget>("settingsTabs")->setCurrentIndex(2);
        QTRY_VERIFY(shown("sendTest")->isEnabled());
        click("addChannel");
        choose("channelType", "Webhook");
        QTest::keyClicks(shown("channelSecret"), "planted-key");
        click("sendTest");
        QTRY_VERIFY(text("news").contains("must be an https URL"));
        QTest::keyClicks(shown("channelTo"), hook.url());
        choose("channelUrgency", "High urgency alone");
        shown<QCheckBox>("sound")->click();
        click("sendTest");
        QTRY_VERIFY(text("news").endsWith(hook.url() + ": sent."));
        QVERIFY(signature.startsWith("v1,"));

        const QByteArray file = readFile(home_.notificationsFile());
        QVERIFY(file.contains("untaken_after") && file.contains("high") && !file.contains("planted"));
        QVERIFY(Settings::load(home_).notificationSound);
        VERIFY_CONTAINS(shown<QLineEdit>("channelSecret")->placeholderText(), "In the vault");

        // A second channel's secret is its own, and one that was typed for another kind is dropped.
        click("addChannel");
        QTest::keyClicks(shown("channelSecret"), "planted-for-slack");
        choose("channelType", "Webhook");
        QTest::keyClicks(shown("channelTo"), hook.url() + "/second");
        QTest::keyClicks(shown("channelSecret"), "planted-second");
        click("sendTest");
        QTRY_VERIFY(text("news").endsWith("/second: sent."));
        QVERIFY(readFile(home_.notificationsFile()).contains("webhook-2"));
        QCOMPARE(QDir(home_.vaultFolder("channels")).entryList({"*.sealed"}).size(), 2);
    }
};

QTEST_MAIN(SupervisingTest)
#include "SupervisingTest.moc"
