#include "core/chromium/Launcher.h"
#include "core/json/Json.h"
#include "tests/support/Await.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

using namespace baton;

namespace {

constexpr int patience = 20'000;
constexpr quint32 red = 0xff0000;
constexpr quint32 green = 0x00ff00;
constexpr quint32 blue = 0x0000ff;
constexpr quint32 edge = 0x123456;

/// Each page has the colour that its address names, inside an edge of one CSS pixel.
class ColourSite : public QTcpServer {
public:
    ColourSite() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket] {
                socket->readAll();
                socket->write(
                    "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n"
                    "<!doctype html><a id=box href=/elsewhere style='position: fixed; inset: 0; "
                    "border: 1px solid #123456'></a><script>box.style.background = location.hash</script>");
                socket->disconnectFromHost();
            });
        });
    }

    QString url(quint32 colour) const {
        return QString("http://127.0.0.1:%1/#%2").arg(serverPort()).arg(colour, 6, 16, QChar('0'));
    }
};

/// Watches a tab, and builds its raw picture from the damaged parts alone, as a console does.
class Watcher : public QObject {
public:
    explicit Watcher(chromium::Tab& tab) : lease_(tab.watch()) {
        connect(&tab.pictures(), &page::PictureSource::pictured, this, &Watcher::take);
    }

    /// Whether the picture is raw, and is exactly the page of that colour.
    bool shows(quint32 colour, QSize size, int border = 1) const {
        if (!last.pixels || last.size != size)
            return false;
        const QRect inside = QRect({}, size).adjusted(border, border, -border, -border);
        for (const QPoint corner : {inside.topLeft(), inside.bottomRight()})
            for (int y = corner.y() - border; y <= corner.y() + border; ++y)
                for (int x = corner.x() - border; x <= corner.x() + border; ++x)
                    if (at(x, y) != (inside.contains(x, y) ? colour : edge))
                        return false;
        return true;
    }
    bool isCast() const { return !last.jpeg.isEmpty(); }

    page::Picture last;
    bool hasHadSmallChange = false;
    /// What raw pictures have had near their lower left corner, and in their middle.
    std::set<quint32> colours;

private:
    quint32 at(int x, int y) const { return canvas_[y * last.size.width() + x] & 0xffffff; }

    void take(const page::Picture& picture) {
        const bool isWhole = std::exchange(last, picture).pixels != picture.pixels;
        if (!picture.pixels)
            return;
        hasHadSmallChange |= !isWhole && picture.damage.height() < picture.size.height() / 2;
        if (isWhole)
            canvas_ = *picture.pixels;
        for (int y = picture.damage.top(); y <= picture.damage.bottom(); ++y) {
            const int start = y * picture.size.width() + picture.damage.x();
            std::copy_n(picture.pixels->begin() + start, picture.damage.width(), canvas_.begin() + start);
        }
        colours.insert(
            {at(8, picture.size.height() - 8), at(picture.size.width() / 2, picture.size.height() / 2)});
    }

    Lease lease_;
    page::Pixels canvas_;
};

void run(chromium::Tab& tab, const QString& script) {
    awaited(tab.session().call("Runtime.evaluate", {{"expression", script}, {"userGesture", true}}));
}

void emulate(chromium::Tab& tab, QSize size) {
    awaited(tab.session().call("Emulation.setDeviceMetricsOverride",
                               json::object("width", size.width(), "height", size.height(),
                                            "deviceScaleFactor", 1, "mobile", false)));
}

} // namespace

class WindowPicturesTest : public QObject {
    Q_OBJECT

    static constexpr QSize viewport{800, 600};

    chromium::Browser::Ptr start(page::LaunchOptions options) {
        return awaited(chromium::startStandalone(chromium::findChromium({}), options, "baton-test", this))
            .browser;
    }
    QJsonObject call(const QString& method, const QJsonObject& params = {}) {
        return awaited(browser_->root().call(method, params));
    }
    /// A page in a context of its own, unless it is to be in that of `beside`.
    chromium::Tab& open(quint32 colour, const chromium::Tab* beside = nullptr) {
        if (!beside)
            contexts_ << call("Target.createBrowserContext").value(u"browserContextId").toString();
        const QJsonObject made = call(
            "Target.createTarget",
            {{"url", "about:blank"}, {"browserContextId", beside ? beside->contextId() : contexts_.last()}});
        awaited(browser_->catchUp());
        chromium::Tab& tab = *browser_->tab(made[u"targetId"].toString());
        awaited(tab.catchUp());
        awaited(tab.load(site_.url(colour)));
        return tab;
    }
    void moveWindow(const chromium::Tab& tab, int place) {
        const QJsonObject window = call("Browser.getWindowForTarget", {{"targetId", tab.id()}});
        call("Browser.setWindowBounds",
             {{"windowId", window[u"windowId"]}, {"bounds", json::object("left", place, "top", place)}});
    }

    ColourSite site_;
    chromium::Browser::Ptr browser_;
    QStringList contexts_;

private slots:
    void initTestCase() { browser_ = start({.viewport = viewport, .fitsEveryWindow = true}); }

    void cleanup() {
        for (const QString& id : std::exchange(contexts_, {}))
            call("Target.disposeBrowserContext", {{"browserContextId", id}});
    }

    void cleanupTestCase() { browser_.reset(); }

    void thePictureIsThePageAndFollowsItsDamage() {
        chromium::Tab& tab = open(red);
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(red, viewport), patience);
        QCOMPARE(watcher.last.pageSize, QSizeF(viewport));
        QVERIFY(awaited(tab.pictures().latestJpeg()).startsWith("\xff\xd8"));

        run(tab, "box.style.background = '#00ff00'");
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(green, viewport), patience);
        run(tab, "box.innerHTML = '<div id=dot style=\"margin: 100px; width: 20px; height: 20px; background: "
                 "red\">';"
                 "setInterval(() => dot.hidden = !dot.hidden, 100)");
        QTRY_VERIFY_WITH_TIMEOUT(watcher.hasHadSmallChange, patience);
    }

    void aPageThatNeverRestsIsReadFromItsWindow() {
        chromium::Tab& tab = open(red);
        run(tab, "(function step(time) { box.style.background = `hsl(${time} 100% 50%)`; "
                 "requestAnimationFrame(step); })(0)");
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.colours.size() > 10, patience);
    }

    void anotherContextsWindowNeverShows() {
        chromium::Tab& first = open(red);
        chromium::Tab& second = open(green);
        moveWindow(first, 50);
        moveWindow(second, 50);
        Watcher under(first);
        Watcher over(second);
        QTRY_VERIFY_WITH_TIMEOUT(under.shows(red, viewport) && over.shows(green, viewport), patience);

        // A window that grows gets new memory, which an X server fills from the screen.
        open(blue);
        emulate(first, {1000, 700});
        QTRY_VERIFY_WITH_TIMEOUT(under.shows(red, {1000, 700}), patience);
        QVERIFY(!under.colours.contains(green) && !under.colours.contains(blue));
        QVERIFY(!over.colours.contains(red) && !over.colours.contains(blue));
    }

    void aTabBehindItsTwinComesFromTheScreencast() {
        chromium::Tab& tab = open(red);
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(red, viewport), patience);
        chromium::Tab& twin = open(red, &tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.isCast(), patience);
        const QByteArray before = watcher.last.jpeg;
        run(tab, "box.style.background = '#00ff00'");
        QTRY_VERIFY_WITH_TIMEOUT(watcher.isCast() && watcher.last.jpeg != before, patience);
        twin.close();
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(green, viewport), patience);
    }

    void anotherTabThatComesToTheFrontEndsIt() {
        chromium::Tab& behind = open(red);
        Watcher watcher(open(green, &behind));
        run(behind, "history.replaceState(null, '', '/other')");
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(green, viewport), patience);
        call("Target.activateTarget", {{"targetId", behind.id()}});
        QTRY_VERIFY_WITH_TIMEOUT(watcher.isCast(), patience);
    }

    void anEmulatedPageHasItsOwnSize_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("smaller than its window") << QSize(375, 400);
        QTest::newRow("a little higher") << QSize(800, 602);
        QTest::newRow("larger than the screen") << QSize(2000, 1200);
    }

    void anEmulatedPageHasItsOwnSize() {
        QFETCH(const QSize, size);
        chromium::Tab& tab = open(red);
        emulate(tab, size);
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(red, size), patience);
    }

    void aPopupIsReadFromItsOwnWindow() {
        chromium::Tab& opener = open(red);
        run(opener, QString("void open('%1', '', 'popup')").arg(site_.url(blue)));
        const auto isPopup = [&opener](const chromium::Tab* tab) { return tab->openerId() == opener.id(); };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(browser_->chromiumTabs(), isPopup), patience);
        const auto tabs = browser_->chromiumTabs();
        Watcher watcher(**std::ranges::find_if(tabs, isPopup));
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(blue, watcher.last.size), patience);
    }

    void theBrowsersOwnDialogIsNotShown() {
        chromium::Tab& tab = open(red);
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(red, viewport), patience);
        watcher.colours = {red};
        tab.session().send("Runtime.evaluate", {{"expression", "alert('A\\n'.repeat(30))"}});
        QTRY_COMPARE_WITH_TIMEOUT(tab.state().trouble, protocol::Trouble::Dialog, patience);
        awaited(tab.unblock());
        run(tab, "box.style.background = '#00ff00'");
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(green, viewport), patience);
        QCOMPARE(watcher.colours, std::set({red, green}));
    }

    void aScaledAndNarrowBrowserIsExactToo() {
        const chromium::Browser::Ptr phone = start({.viewport = {390, 700}, .scale = 2});
        chromium::Tab& tab = *phone->chromiumTabs().front();
        awaited(tab.load(site_.url(blue)));
        Watcher watcher(tab);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.shows(blue, {780, 1400}, 2), patience);
        QCOMPARE(watcher.last.pageSize, QSizeF(390, 700));
    }
};

QTEST_GUILESS_MAIN(WindowPicturesTest)
#include "WindowPicturesTest.moc"
