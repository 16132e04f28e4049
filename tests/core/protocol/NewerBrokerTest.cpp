#include "core/client/BrokerMirror.h"
#include "tests/support/Await.h"
#include "tests/support/Checks.h"

#include <QJsonDocument>
#include <QWebSocketServer>

using namespace baton;

/// The real `BrokerLink`, against a stand-in broker that sends values which this console does not know.
class NewerBrokerTest : public QObject {
    Q_OBJECT

    QWebSocketServer server_{QString(), QWebSocketServer::NonSecureMode};
    QWebSocket* socket_ = nullptr;
    int connections_ = 0;
    /// The fields of the reply to the next command.
    QString reply_;
    client::BrokerLink link_{[this] {
        return client::BrokerAddress{QUrl(QString("http://127.0.0.1:%1").arg(server_.serverPort())), "token"};
    }};
    client::BrokerMirror mirror_{link_};

    /// `text` is JSON with single quotes.
    void send(QString text) { socket_->sendTextMessage(text.replace('\'', '"')); }

    void answer(const QString& text) {
        const QJsonObject command = QJsonDocument::fromJson(text.toUtf8()).object();
        if (command[u"type"] != "hello")
            return send(QString("{'type':'reply','id':%1,%2}").arg(command[u"id"].toInt()).arg(reply_));
        send("{'type':'welcome','version':1,'role':'owner','grants':['time_travel']}");
        send("{'type':'snapshot','takeovers':[{'id':'plain'},{'id':'parked','status':'parked'},"
             "{'id':'broken','waiting':'many'}],'sessions':[{'key':'hosted','kind':'hosted'}]}");
    }

private slots:
    void initTestCase() {
        QVERIFY(server_.listen(QHostAddress::LocalHost));
        connect(&server_, &QWebSocketServer::newConnection, this, [this] {
            ++connections_;
            socket_ = server_.nextPendingConnection();
            socket_->setParent(this);
            connect(socket_, &QWebSocket::textMessageReceived, this, &NewerBrokerTest::answer);
        });
        link_.open();
        QTRY_VERIFY(link_.isConnected());
    }

    void cleanup() {
        QVERIFY(link_.isConnected());
        QCOMPARE(connections_, 1);
    }

    void anUnknownRoleGrantsNothing() {
        QVERIFY(!link_.supervises());
        QVERIFY(!link_.has(Grant::Inspect));
    }

    void aSnapshotLosesOnlyItsMalformedRecord() {
        QVERIFY(mirror_.takeover("plain") && mirror_.takeover("parked") && mirror_.session("hosted"));
        QVERIFY(!mirror_.takeover("broken"));
        QCOMPARE(mirror_.waitingCount(), 1);
    }

    void changesGoOnAfterOneThatIsMalformed() {
        send("{'type':'change','number':1,'takeover':{'id':'plain','mine':3}}");
        send("{'type':'fireworks'}");
        send("{'type':'change','number':2,'takeover':{'id':'parked','status':'merged','resumed_by':'policy'}"
             "}");
        QTRY_VERIFY(!mirror_.takeover("parked"));
        QVERIFY(mirror_.takeover("plain"));
    }

    void anUnknownPromptIsPassedOn() {
        protocol::Prompt shown;
        const QObject context;
        connect(&link_, &client::BrokerLink::prompted, &context,
                [&shown](const protocol::Prompt& prompt) { shown = prompt; });
        send("{'type':'prompt','number':4,'kind':'hologram'}");
        QTRY_COMPARE(shown.number, 4);
        QCOMPARE(shown.kind, protocol::PromptKind::Unknown);
    }

    void aCallGivesItsOwnReplyType() {
        reply_ = "'made':'key-1','extra':true";
        QCOMPARE(awaited(link_.call(protocol::StartBrowser())).key, "key-1");
    }

    void anUnknownErrorIsShownInEnglish() {
        reply_ =
            "'error_code':'NEW','error_message':'No x.','error_message_parts':[{'id':'No %1.','args':['x']}]";
        QCOMPARE(test::errorOf([this] { awaited(link_.call(protocol::Take())); }), "No x.");
    }
};

QTEST_GUILESS_MAIN(NewerBrokerTest)
#include "NewerBrokerTest.moc"
