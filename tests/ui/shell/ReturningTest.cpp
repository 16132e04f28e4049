#include "tests/support/CommentSite.h"
#include "tests/support/WindowScene.h"
#include "ui/keys/Keymap.h"

#include <QMenu>
#include <QSignalSpy>

using namespace baton;
using namespace baton::ui;

/// Nothing that the operator has written is lost when they let go of a request.
class ReturningTest : public WindowScene {
    Q_OBJECT

    test::CommentSite site_;

    QString workOnComment() {
        const QString route = ask(0, {{"reason", "Comment"}});
        takeNext();
        visit(site_);
        return route;
    }
    void pressReturn() const { press(Qt::Key_Return, Qt::ControlModifier); }
    QJsonObject outcome(const QString& route) { return call("GET", route + "?wait=20"); }
    QString task() const { return shown<QTextEdit>("instructions")->toPlainText(); }

    void crashPageOf(const QString& session) {
        QWebSocket socket;
        QHash<QString, QJsonValue> heard;
        connect(&socket, &QWebSocket::textMessageReceived, [&heard](const QString& text) {
            const QJsonObject message = json::parseObject(text.toUtf8(), "A message");
            heard.insert(message[u"method"].toString(), message[u"params"]);
        });
        socket.open(call("GET", sessions_ + session).value(u"connect_url").toString());
        QTRY_COMPARE(socket.state(), QAbstractSocket::ConnectedState);
        const QJsonObject attach{{"targetId", mirror_.session(session)->pages.front().id}, {"flatten", true}};
        socket.sendTextMessage(
            json::compact({{"id", 1}, {"method", "Target.attachToTarget"}, {"params", attach}}));
        QTRY_VERIFY(heard.contains("Target.attachedToTarget"));
        const QJsonValue page = heard.value("Target.attachedToTarget")[u"sessionId"];
        socket.sendTextMessage(json::compact({{"id", 2}, {"method", "Page.crash"}, {"sessionId", page}}));
        QTRY_VERIFY_WITH_TIMEOUT(heard.contains("Inspector.targetCrashed"), patienceMs);
    }

private slots:
    void initTestCase() { startScene(); }
    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void anUnsentCommentIsNamedThenPostedThenOneKeyReturns() {
        const QString route = workOnComment();
        type("fine");
        pressReturn();
        press(Qt::Key_N, Qt::ControlModifier);
        QTRY_COMPARE(text("headline"), "Return anyway?");
        VERIFY_CONTAINS(text("noticeText"), "not sent");
        VERIFY_CONTAINS(text("noticeText"),
                        "Ctrl+Shift+Enter sends Ctrl+Enter to the page. Press Ctrl+Enter again");
        photograph("unsent");

        press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(text("headline") == "You are in control" && !shown("notice"));
        QTRY_VERIFY(site_.heard().contains("fine") && site_.heard().contains("Ctrl+Enter Enter 13"));
        pressReturn();
        QCOMPARE(outcome(route).value(u"status"), "completed");
    }

    void workingOnWithdrawsTheWarningAndASecondReturnGoesThrough() {
        const QString route = workOnComment();
        type("a");
        click("return");
        QTRY_COMPARE(text("headline"), "Return anyway?");
        type("b");
        QCOMPARE(text("headline"), "You are in control");
        pressReturn();
        QTRY_COMPARE(text("headline"), "Return anyway?");
        QCOMPARE(call("GET", route).value(u"status"), "active");
        pressReturn();
        QCOMPARE(outcome(route).value(u"status"), "completed");
    }

    void anOpenDialogAndAChatDraftAreBothNamed() {
        const QString route = workOnComment();
        type("!");
        QTRY_VERIFY(shown("promptPanel"));
        QTest::keyClicks(shown("message"), "Half a thought");
        pressReturn();
        QTRY_COMPARE(text("headline"), "Return anyway?");
        VERIFY_CONTAINS(text("noticeText"), "Your chat message is not sent.");
        VERIFY_CONTAINS(text("noticeText"), "dialog");
        press(Qt::Key_Escape);
        QVERIFY(!shown("promptPanel") && !shown("notice"));
        click("return");
        QTRY_COMPARE(text("headline"), "Return anyway?");
        click("return");
        QCOMPARE(outcome(route).value(u"status"), "completed");
    }

    void theOperatorHearsThatThePageIsNotSignedIn() {
        const QJsonObject order{
            {"name", "tracker"}, {"url", site_.url()}, {"logged_in", json::object("url", "/home")}};
        Task<QJsonObject> login = api_.call("POST", sessions_ + browsers_[1] + "/login", order);
        QTRY_COMPARE_WITH_TIMEOUT(mirror_.waitingCount(), 1, patienceMs);
        takeNext();
        pressReturn();
        QTRY_COMPARE(text("headline"), "Return anyway?");
        VERIFY_CONTAINS(text("noticeText"), "signed in");
        pressReturn();
        QTRY_VERIFY(text("noticeText").endsWith("the page is not signed in. Nothing was saved."));
        QCOMPARE(awaited(login).value(u"status"), "not_signed_in");
    }

    void aMenuSendsEachReservedKey() {
        workOnComment();
        click("keyboard");
        const QList<QAction*> actions = shown<QMenu>("keyMenu")->actions();
        QCOMPARE(actions.size(), Keymap::defaults().size());
        for (QAction* action : actions)
            action->trigger();
        shown("keyMenu")->close();
        for (const char* key :
             {"Ctrl+n KeyN 78", "Ctrl+Enter Enter 13", "Escape Escape 27", "Shift+Escape Escape 27",
              "Ctrl+Shift+Enter Enter 13", "Ctrl+r KeyR 82", "Ctrl+l KeyL 76", "Ctrl+s KeyS 83",
              "F12 F12 123", "F6 F6 117", "F1 F1 112", "Ctrl+f KeyF 70", "Ctrl++ Equal 187",
              "Ctrl+- Minus 189", "Ctrl+0 Digit0 48", "Ctrl+p KeyP 80"})
            QTRY_VERIFY2(site_.heard().contains(key), key);
        QCOMPARE(text("headline"), "You are in control");
    }

    void aNoteGoesWithPutBackToTheNextOperatorAndWithCancelToTheAgent() {
        const QString route = ask(0, {{"reason", "Sign in"}});
        takeNext();
        QTest::keyClicks(shown("note"), "<b>Needs the finance card");
        click("putBack");
        QTRY_COMPARE(text("noticeText"), "“Sign in” is back in the queue.");
        VERIFY_CONTAINS(task(), "Put back by admin\nNote: <b>Needs the finance card");
        QCOMPARE(shown<RowList>("queue")->currentIndex().data(RowList::rowRole).value<Row>().badge,
                 "Put back");
        photograph("put-back");
        takeNext();
        QTest::keyClicks(shown("note"), "The card is blocked");
        click("cancel");
        click("confirmCancel");
        VERIFY_CONTAINS(outcome(route).value(u"note").toString(), "The card is blocked");
    }

    void draftsOutlastALossOfControl() {
        const QString route = ask(0, {{"reason", "Sign in"}});
        const QString other = ask(1, {{"reason", "Other"}}).section('/', -1);
        takeNext();
        const QString id = mirror_.held()->id;
        QTest::keyClicks(shown("note"), "Nearly there");
        QTest::keyClicks(shown("message"), "Which card");
        link_.send(protocol::Recall{{id}});
        QTRY_VERIFY(text("noticeText").contains("Your note will be there"));
        window_->operatorState().select(other);
        QCOMPARE(shown<QLineEdit>("message")->text(), "");
        window_->operatorState().take(id);
        QTRY_VERIFY(shown("note"));
        QCOMPARE(shown<QLineEdit>("note")->text(), "Nearly there");
        QCOMPARE(shown<QLineEdit>("message")->text(), "Which card");
        call("DELETE", route);
        QTRY_VERIFY(text("noticeText").contains("Your note was not sent: “Nearly there”"));
    }

    void aCrashedTabSaysSoAndIsReloadedBeforeItGoesBack() {
        crashPageOf(browsers_[0]);
        const QString route = ask(0, {{"reason", "Sign in"}});
        QTRY_COMPARE(shown<LiveView>("liveView")->overlayText(),
                     "This tab has crashed.\nTake control to reload it.");
        QVERIFY(!shown("reloadTab"));
        takeNext();
        pressReturn();
        QTRY_VERIFY(text("noticeText").contains("crashed"));
        QCOMPARE(call("GET", route).value(u"status"), "active");
        photograph("crashed");
        QCOMPARE(window_->childAt(shown("reloadTab")->mapTo(window_.get(), QPoint(9, 9))),
                 shown("reloadTab"));
        click("reloadTab");
        QTRY_VERIFY_WITH_TIMEOUT(hasPicture() && !shown("reloadTab"), patienceMs);
        pressReturn();
        QCOMPARE(outcome(route).value(u"status"), "completed");
    }

    void aCrashThatThePictureHidesIsNamed() {
        CrashBar bar;
        const QSignalSpy reloads(&bar, &CrashBar::reloadWanted);
        const QSignalSpy tabs(&bar, &CrashBar::tabWanted);
        bar.present({.frameCrashed = true}, true);
        QVERIFY(bar.findChild<QPushButton*>("reloadFrame")->isVisible());
        bar.findChild<QPushButton*>("reloadFrame")->click();
        QCOMPARE(reloads.size(), 1);
        bar.present({.tabs = {{.id = "own", .crashed = true}, {.id = "popup"}}, .homeTab = "own"}, true);
        VERIFY_CONTAINS(bar.findChild<QLabel*>("crashText")->text(), "The agent's tab has crashed");
        bar.findChild<QPushButton*>("showCrashed")->click();
        QCOMPARE(tabs.value(0).value(0).toString(), "own");
        bar.present({}, true);
        QVERIFY(bar.isHidden());
    }
};

QTEST_MAIN(ReturningTest)
#include "ReturningTest.moc"
