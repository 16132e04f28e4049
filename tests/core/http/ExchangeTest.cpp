#include "core/http/Exchange.h"

#include "core/http/Router.h"
#include "tests/support/Checks.h"

#include <QTcpServer>

using namespace baton;
using namespace baton::http;

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void anIdleConnectionIsClosed() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QTcpSocket client;
        client.connectToHost(server.serverAddress(), server.serverPort());
        QTRY_VERIFY(server.hasPendingConnections());
        const Site site{[](const Request& /*request*/) { return ready(Response()); }};
        QObject owner;
        const QPointer exchange = new Exchange(server.nextPendingConnection(), site, &owner);
        client.write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(client.bytesAvailable() > 0);
        VERIFY_CONTAINS(client.peek(limits::kibibyte), "keep-alive");

        // The wait is cut short, once it is known to be the right one.
        auto* timer = exchange->findChild<QTimer*>(QString(), Qt::FindDirectChildrenOnly);
        QVERIFY(timer && timer->isActive() && timer->intervalAsDuration() == 120s);
        timer->start(0ms);
        QTRY_COMPARE(client.state(), QAbstractSocket::UnconnectedState);
        QVERIFY(!exchange);
    }
};

QTEST_GUILESS_MAIN(ExchangeTest)
#include "ExchangeTest.moc"
