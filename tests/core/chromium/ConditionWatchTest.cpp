#include "core/chromium/launch/BrowserProcess.h"
#include "core/chromium/tab/Tab.h"
#include "core/json/Json.h"
#include "tests/support/Await.h"

#include <QElapsedTimer>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

using namespace baton;
using page::Steadiness;

namespace {

/// Passes messages on, and notes when the last one went to the browser.
class TimingTransport : public cdp::Transport {
public:
    explicit TimingTransport(LaterPtr<cdp::Transport> inner) : inner_(std::move(inner)) {
        connect(inner_.get(), &Transport::received, this, &Transport::received);
        connect(inner_.get(), &Transport::lost, this, &Transport::lost);
        quiet_.start();
    }

    void send(const QByteArray& message) override {
        quiet_.restart();
        inner_->send(message);
    }
    qint64 backlog() const override { return inner_->backlog(); }
    void close() override { inner_->close(); }

    /// The time since the last message to the browser.
    Duration quietTime() const { return Duration(quiet_.elapsed()); }

private:
    LaterPtr<cdp::Transport> inner_;
    QElapsedTimer quiet_;
};

/// Answers each request with its own query as the page. The path `/missing` gets the status 404.
class EchoSite : public QTcpServer {
public:
    EchoSite() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket] { answer(*socket); });
        });
    }

    QString url(const QString& path, const QString& html = {}, const QString& host = "127.0.0.1") const {
        return QString("http://%1:%2%3?").arg(host, QString::number(serverPort()), path) +
               QUrl::toPercentEncoding("<!doctype html><body>" + html);
    }

private:
    static void answer(QTcpSocket& socket) {
        if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n"))
            return;
        const QByteArray target = socket.readAll().split(' ').value(1);
        const QByteArray status = target.startsWith("/missing") ? "404 Not Found" : "200 OK";
        socket.write("HTTP/1.1 " + status + "\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n" +
                     QByteArray::fromPercentEncoding(target.mid(target.indexOf('?') + 1)));
        socket.disconnectFromHost();
    }
};

Condition element(const QString& selector, Until until = Until::Visible) {
    return {.target = Locator{.value = selector}, .until = until};
}

} // namespace

class ConditionWatchTest : public QObject {
    Q_OBJECT

    /// A watch, and what it has reported.
    struct Watch {
        LaterPtr<page::ConditionWatch> watch;
        QSignalSpy met{watch.get(), &page::ConditionWatch::met};
    };

    Watch watch(const Condition& condition, Steadiness steadiness = Steadiness::AtOnce) {
        return {tab_->conditions().watch(condition, steadiness)};
    }
    void open(const QString& url) { awaited(tab_->load(url)); }
    /// Runs a script in the page's own world.
    void run(const QString& script) {
        const QJsonObject answer =
            awaited(tab_->session().call("Runtime.evaluate", {{"expression", script}}));
        QVERIFY(!answer.contains(u"exceptionDetails"));
    }
    /// Whether a time comes in which nothing is sent to the browser. A watch that polls never lets it come.
    bool fallsQuiet(Duration time = 400ms) {
        QElapsedTimer waiting;
        waiting.start();
        return QTest::qWaitFor(
            [&] { return std::min(wire_->quietTime(), Duration(waiting.elapsed())) >= time; }, 15000);
    }

    EchoSite site_;
    std::unique_ptr<chromium::BrowserProcess> process_;
    TimingTransport* wire_ = nullptr;
    std::unique_ptr<cdp::Connection> connection_;
    std::unique_ptr<chromium::Tab> tab_;

private slots:
    void initTestCase() {
        process_ = std::make_unique<chromium::BrowserProcess>(
            chromium::findChromium({}), page::LaunchOptions{.screen = page::Screen::None}, "baton-test",
            nullptr);
        auto transport = makeLater<TimingTransport>(process_->takeTransport());
        wire_ = transport.get();
        connection_ = std::make_unique<cdp::Connection>(std::move(transport));
    }

    void init() {
        const cdp::Session root(connection_.get());
        QJsonObject target = awaited(root.send("Target.createTarget", {{"url", "about:blank"}}));
        target.insert("flatten", true);
        const QJsonObject attached = awaited(root.call("Target.attachToTarget", target));
        tab_ = std::make_unique<chromium::Tab>(root.child(attached[u"sessionId"].toString()), target, 1, 80);
        awaited(tab_->catchUp());
    }

    void cleanup() {
        tab_->close();
        tab_.reset();
    }

    void cleanupTestCase() { connection_->close(); }

    void aStillPageCausesNoTraffic() {
        open(site_.url("/", "<p id=here>Here</p><iframe srcdoc=a></iframe><iframe src='" +
                                site_.url("/", "b", "localhost") + "'></iframe>"));
        const Watch address = watch({.urlPattern = "/done"});
        const Watch presence = watch(element("#done"), Steadiness::Lasting);
        const Watch absence = watch(element("#here", Until::Hidden));
        // The page's own periodic check runs twice in this time.
        QVERIFY(fallsQuiet(2500ms));
        QCOMPARE(address.met.size() + presence.met.size() + absence.met.size(), 0);
    }

    void aSignInPageBelowTheAwaitedPathDoesNotCount() {
        open(site_.url("/admin/login/", "Sign in"));
        const Watch inside = watch({.urlPattern = "/admin/"});
        const Watch signIn = watch({.urlPattern = "/admin/login/"});
        QTRY_VERIFY_WITH_TIMEOUT(signIn.met.size() > 1, 30000);
        QCOMPARE(inside.met.size(), 0);
        open(site_.url("/admin/", "Welcome"));
        QTRY_VERIFY_WITH_TIMEOUT(!inside.met.empty(), 30000);
    }

    void changesThatDoNotMatterCauseNoTraffic() {
        open(site_.url(
            "/", "<p id=clock></p><script>setInterval(() => clock.innerText = Date.now(), 10)</script>"));
        const Watch done = watch(element("#done"));
        QVERIFY(fallsQuiet(1s));
    }

    void eachKindOfChangeIsNoticed_data() {
        QTest::addColumn<QString>("html");
        QTest::addColumn<QString>("selector");
        QTest::addColumn<int>("until");
        QTest::addColumn<QString>("script");
        const auto row = [](const char* name, const QString& html, const QString& selector, Until until,
                            const QString& script) {
            QTest::newRow(name) << html << selector << static_cast<int>(until) << script;
        };
        const QString hidden = "<style>#a { display: none } .on #a { display: block }</style><p id=a>A</p>";
        const QString add = "document.body.innerHTML = '<p id=a>A</p>'";
        row("attached", "", "#a", Until::Attached, add);
        row("detached", "<p id=a>A</p>", "#a", Until::Detached, "a.remove()");
        row("hidden", "<p id=a>A</p>", "#a", Until::Hidden, "a.hidden = true");
        row("text", "<p id=a>A</p>", "text=Done", Until::Visible, "a.firstChild.data = 'Done'");
        row("a class of an ancestor", hidden, "#a", Until::Visible, "document.body.className = 'on'");
        row("an edited style rule", hidden, "#a", Until::Visible, "document.styleSheets[0].deleteRule(0)");
        row("a transition", "<p id=a style='transition: visibility .3s'>A</p>", "#a", Until::Hidden,
            "a.style.visibility = 'hidden'");
        row("a box that a script ticks", "<input id=a type=checkbox>", ":checked", Until::Attached,
            "a.checked = true");
        row("a shadow root", "<div id=h><template shadowrootmode=open></template></div>", "#a",
            Until::Visible, "h.shadowRoot.innerHTML = '<p id=a>A</p>'");
        row("a new shadow root", "<div id=h></div>", "#a", Until::Visible,
            "h.attachShadow({mode: 'open'}).innerHTML = '<p id=a>A</p>'");
        row("inside a frame", "<iframe></iframe>", "#a", Until::Visible, "frames[0]." + add);
        row("a new frame", "", "#a", Until::Visible,
            "document.body.innerHTML = '<iframe srcdoc=\"<p id=a>A</p>\"></iframe>'");
        row("a removed frame", "<iframe id=f srcdoc='<p id=a>A</p>'></iframe>", "#a", Until::Detached,
            "f.remove()");
        const QString remote =
            "<iframe id=f src=\"" + site_.url("/", "<p id=a>A</p>", "localhost") + "\"></iframe>";
        row("a new cross-site frame", "", "#a", Until::Visible, "document.body.innerHTML = '" + remote + "'");
        row("a removed cross-site frame", remote, "#a", Until::Detached, "f.remove()");
        row("a navigation", "", "#a", Until::Visible, "location = '" + site_.url("/", "<p id=a>A</p>") + "'");
        row("a navigation to another site", "<p id=a>A</p>", "#a", Until::Detached,
            "location = '" + site_.url("/", "B", "localhost") + "'");
    }

    void eachKindOfChangeIsNoticed() {
        QFETCH(const QString, html);
        QFETCH(const QString, selector);
        QFETCH(const int, until);
        QFETCH(const QString, script);
        open(site_.url("/", html));
        const Watch waiting = watch(element(selector, static_cast<Until>(until)));
        QVERIFY(fallsQuiet());
        QVERIFY(waiting.met.isEmpty());
        run(script);
        QTRY_VERIFY(!waiting.met.isEmpty());
    }

    void aPageWithScriptsTurnedOffIsStillFollowed() {
        awaited(tab_->session().call("Emulation.setScriptExecutionDisabled", {{"value", true}}));
        open(site_.url("/", "<style>@keyframes show { to { visibility: visible } }</style>"
                            "<p id=a style='visibility: hidden; animation: show 1ms 1s forwards'>A</p>"));
        const Watch waiting = watch(element("#a"));
        QTRY_VERIFY(!waiting.met.isEmpty());
    }

    void anAddressCountsUnlessItsPageIsAnError() {
        const Watch missing = watch({.urlPattern = "/missing"});
        open(site_.url("/missing"));
        QVERIFY(fallsQuiet());
        QVERIFY(missing.met.isEmpty());

        const Watch done = watch({.urlPattern = "/done"});
        run("history.pushState(null, '', '/done')");
        QTRY_VERIFY(done.met.size() > 1);
    }

    void aLastingConditionMustHoldForASecond() {
        open(site_.url("/"));
        const Watch lasting = watch(element("#a"), Steadiness::Lasting);
        run("document.body.innerHTML = '<p id=a>A</p>'; setTimeout(() => a.remove(), 300)");
        QVERIFY(fallsQuiet(1s));
        QVERIFY(lasting.met.isEmpty());

        // A frame that keeps navigating does not start the second again.
        run("document.body.innerHTML = '<p id=a>A</p><iframe id=f></iframe>';"
            "setInterval(() => f.srcdoc = Date.now(), 400)");
        QTRY_VERIFY(!lasting.met.isEmpty());
    }
};

QTEST_GUILESS_MAIN(ConditionWatchTest)
#include "ConditionWatchTest.moc"
