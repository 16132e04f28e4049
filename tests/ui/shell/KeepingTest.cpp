#include "tests/support/CommentSite.h"
#include "tests/support/WindowScene.h"
#include "ui/queue/StepText.h"

#include <QMenu>

using namespace baton;
using namespace baton::ui;

/// The operator sees and decides what is kept of their work: values, pictures, and a login's sites.
class KeepingTest : public WindowScene {
    Q_OBJECT

    test::CommentSite site_;
    client::Api admin_{link_.locator()};

    QString recording(const QString& route) { return awaited(admin_.transfer("GET", route + "/recording")); }
    QString timeline() const { return shown<QTextEdit>("timeline")->toPlainText(); }
    QListWidgetItem* row(const QString& list, const QString& text) const {
        return shown(list) ? shown<QListWidget>(list)->findItems(text, Qt::MatchContains).value(0) : nullptr;
    }
    void tick(QListWidgetItem* item) const {
        item->listWidget()->setFocus();
        item->listWidget()->setCurrentItem(item);
        press(Qt::Key_Space);
    }
    QString loginSites() const {
        return shown("logins") ? shown<LoginTable>("logins")->currentItem()->text(2) : QString();
    }

private slots:
    void initTestCase() { startScene(); }
    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void aStepWithoutItsValueReadsWell() {
        QCOMPARE(describeStep({{"type", "type"}, {"label", "Name"}}), "Typed in “Name”");
        QCOMPARE(describeStep({{"type", "choose"}, {"label", "Size"}}), "Made a choice in “Size”");
        QCOMPARE(describeStep({{"type", "upload"}, {"label", "Logo"}}), "Chose a file for “Logo”");
    }

    void aValueIsKeptWhileItIsTickedAndTheRecordingIsErased() {
        const QString route = ask(0, {{"reason", "Comment"}});
        takeNext();
        QTRY_COMPARE(text("picturesKept"), "Pictures are kept (1 so far).");
        visit(site_);
        type("marmalade");
        press(Qt::Key_Tab);
        click("actionsTab");
        QTRY_VERIFY(row("actions", "Typed in “Comment”") && shown("tickAdvice"));
        QVERIFY(!recording(route).contains("marmalade"));
        QListWidgetItem* step = row("actions", "Typed in");
        tick(step);
        QTRY_COMPARE(step->checkState(), Qt::Checked);
        QTRY_VERIFY2(step->text().contains("Typed “marmalade” in “Comment”"), qPrintable(step->text()));
        VERIFY_CONTAINS(recording(route), "marmalade");
        photograph("ticked");
        QVERIFY(shown("tickAdvice")->height() < 3 * window_->fontMetrics().height());
        tick(step);
        QTRY_COMPARE(step->checkState(), Qt::Unchecked);
        QVERIFY(!recording(route).contains("marmalade"));

        click("eraseRecording");
        VERIFY_CONTAINS(recording(route), "Comment");
        agree();
        QTRY_VERIFY(!row("actions", "Comment") && text("picturesKept").contains("0 so far"));
        QVERIFY(!recording(route).contains("Comment"));
    }

    void historyErasesARecording() {
        const QString route = ask(0, {{"reason", "Erase me"}});
        call("POST", route + "/messages", {{"text", "The password is quince"}});
        takeNext();
        press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(!mirror_.held());
        click("historyTab");
        QTRY_VERIFY(timeline().contains("quince") && shown("keptPicture"));
        click("eraseRecording");
        VERIFY_CONTAINS(shown<QMessageBox>({})->text(), "“Erase me”");
        agree();
        QTRY_VERIFY(timeline().contains("No steps, pictures or chat are kept."));
        QVERIFY(!timeline().contains("quince") && !shown("keptPicture") && !shown("eraseRecording"));
        VERIFY_CONTAINS(timeline(), "Completed by admin");
        VERIFY_CONTAINS(timeline(), "Recording erased by admin");
    }

    void historyShowsAnOperatorWhatTheyMayReadOfAnothersTakeover() {
        const QString route = ask(0, {{"reason", "Not yours"}});
        takeNext();
        press(Qt::Key_Return, Qt::ControlModifier);
        const QJsonObject ended = call("GET", route + "?wait=20");
        const QJsonObject made =
            awaited(admin_.call("POST", "/api/tokens", {{"name", "olga"}, {"role", "operator"}}));
        client::Api olga([&] {
            client::BrokerAddress address = link_.locator()();
            address.token = made[u"token"].toString();
            return address;
        });
        DetailPanel panel;
        awaited(panel.present(&olga, ended, false));
        const QString told = panel.findChild<QTextEdit*>("timeline")->toPlainText();
        VERIFY_CONTAINS(told, "Its recording cannot be read.");
        VERIFY_CONTAINS(told, "Completed by admin");
        QVERIFY(panel.findChild<QPushButton*>("eraseRecording")->isHidden());
    }

    void anUntickedSiteIsNotSaved() {
        const QString route = ask(1, {{"reason", "Sign in"}, {"save_state", "tracker"}});
        takeNext();
        visit(site_);
        QTRY_VERIFY(row("loginSites", "127.0.0.1") && row("loginSites", "localhost"));
        tick(row("loginSites", "localhost"));
        QTRY_COMPARE(mirror_.held()->leftOut, std::vector<QString>{"localhost"});
        photograph("sites");
        press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(call("GET", route + "?wait=20").value(u"saved_state"), "tracker");
        click("loginsTab");
        QTRY_COMPARE(loginSites(), "127.0.0.1");
        QVERIFY(!shown("removeSite")->isEnabled());
    }

    void aSiteIsRemovedFromALogin() {
        QJsonArray cookies;
        for (const char* domain : {"id.bank.example", "wiki.example"})
            cookies << QJsonObject{{"name", "id"}, {"value", "1"}, {"domain", domain}};
        awaited(admin_.call("PUT", "/api/states/tracker", {{"cookies", cookies}}));
        click("loginsTab");
        QTRY_COMPARE(loginSites(), "bank.example, wiki.example");
        click("removeSite");
        QTest::keyClick(shown("siteMenu"), Qt::Key_Down);
        QTest::keyClick(shown("siteMenu"), Qt::Key_Return);
        VERIFY_CONTAINS(shown<QMessageBox>({})->text(), "of bank.example from tracker");
        agree();
        QTRY_COMPARE(loginSites(), "wiki.example");
    }
};

QTEST_MAIN(KeepingTest)
#include "KeepingTest.moc"
