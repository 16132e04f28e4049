#include "core/chromium/tab/Base64.h"
#include "core/chromium/tab/Screencast.h"
#include "core/json/Json.h"

#include <QTest>

#include <random>

using namespace baton;
using namespace baton::chromium;

/// Notes the commands that would go to a browser.
class RecordingTransport : public cdp::Transport {
public:
    QStringList methods;

    void send(const QByteArray& message) override {
        methods << json::parseObject(message, "It").value(u"method").toString();
    }
    qint64 backlog() const override { return 0; }
    void close() override {}
};

class StreamTest : public QObject {
    Q_OBJECT

private slots:
    void base64AgreesWithQt() {
        std::mt19937 random(1);
        for (QByteArray bytes; bytes.size() < 300; bytes += static_cast<char>(random()))
            QCOMPARE(decodeBase64(bytes.toBase64()), bytes);
        for (const char* bad : {"QUJ", "QU!D", "Q===", "QQ==QUJD", "QUJD\xC3\xA9QQ"})
            QVERIFY2(decodeBase64(bad).isEmpty(), bad);
    }

    void thePictureIsFoundHoweverTheFrameWasWritten() {
        for (const char* text :
             {R"({"method":"Page.screencastFrame","params":{"data":"/9j/","sessionId":4}})",
              R"({"method":"Page.screencastFrame","params":{"data":"\/9j\/","sessionId":4}})",
              R"({"params": {"sessionId": 4, "data": "/9j/"}, "method": "Page.screencastFrame"})"}) {
            const auto message = cdp::Message::parse(text);
            QCOMPARE(message.picture.toByteArray(), "/9j/");
            QCOMPARE(message.params().value(u"sessionId").toInt(), 4);
        }
        const QByteArray whole = R"({"method":"Page.screencastFrame","params":{"data":"AAAA"}})";
        QVERIFY(cdp::Message::parse(whole.chopped(5)).json.isEmpty());
    }

    void theBrowserCastsOnlyWhileSomebodyWatches() {
        auto transport = makeLater<RecordingTransport>();
        const QStringList& sent = transport->methods;
        cdp::Connection connection(std::move(transport));
        Screencast cast(cdp::Session(&connection, "tab"), 80);
        QVERIFY(sent.isEmpty());
        Lease first = cast.watch();
        Lease second = cast.watch();
        first.reset();
        QCOMPARE(sent.filter("Screencast"), QStringList{"Page.startScreencast"});
        second.reset();
        QCOMPARE(sent.filter("Screencast"), QStringList({"Page.startScreencast", "Page.stopScreencast"}));
        connection.close();
    }
};

QTEST_GUILESS_MAIN(StreamTest)
#include "StreamTest.moc"
