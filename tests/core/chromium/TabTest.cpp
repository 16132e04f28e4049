#include "core/chromium/tab/Tab.h"

#include "core/json/Json.h"

#include <QTest>

using namespace baton;

/// A browser that answers only when the test says so.
class ScriptedTransport : public cdp::Transport {
public:
    void send(const QByteArray& message) override { last_ = json::parseObject(message, "It"); }
    qint64 backlog() const override { return 0; }
    void close() override {}

    void answerLast(const QJsonObject& result) {
        emit received(json::compact({{"id", last_.value(u"id")}, {"result", result}}));
    }

private:
    QJsonObject last_;
};

class TabTest : public QObject {
    Q_OBJECT

    static Task<> navigate(chromium::Tab* tab, QStringList* addresses) {
        co_await tab->navigate(protocol::Direction::Url, "https://a.example/");
        *addresses << tab->url();
    }

private slots:
    void aNavigationEndsOnceTheTabHasItsNewAddressOrHasFailed() {
        auto transport = makeLater<ScriptedTransport>();
        ScriptedTransport& browser = *transport;
        cdp::Connection connection(std::move(transport));
        chromium::Tab tab(cdp::Session(&connection), {{"targetId", "tab"}, {"url", "about:blank"}}, 1, 80);
        QStringList addresses;
        const TaskScope tasks;

        tasks.start(navigate(&tab, &addresses));
        browser.answerLast({{"errorText", "net::ERR_ABORTED"}});
        QCOMPARE(addresses, QStringList("about:blank"));

        tasks.start(navigate(&tab, &addresses));
        browser.answerLast({{"loaderId", "1"}});
        const auto frame = json::object("frame", json::object("id", "tab", "url", "https://a.example/"));
        emit browser.received(json::compact({{"method", "Page.frameNavigated"}, {"params", frame}}));
        QTRY_COMPARE(addresses, (QStringList{"about:blank", "https://a.example/"}));
        connection.close();
    }
};

QTEST_GUILESS_MAIN(TabTest)
#include "TabTest.moc"
