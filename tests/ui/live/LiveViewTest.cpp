#include "ui/live/LiveView.h"

#include "ui/live/AddressBar.h"
#include "ui/live/KeyTranslation.h"
#include "ui/live/TabStrip.h"

#include <QBuffer>
#include <QPainter>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>

#include <random>

using namespace baton;
using namespace baton::ui;

class LiveViewTest : public QObject {
    Q_OBJECT

    static protocol::Patch patch(QRect area, const QColor& colour) {
        QImage image(area.size(), QImage::Format_RGB32);
        image.fill(colour);
        QBuffer jpeg;
        image.save(&jpeg, "JPEG", 100);
        return {area, jpeg.data()};
    }

    static protocol::Key translate(int key, Qt::KeyboardModifiers modifiers, quint32 scanCode,
                                   const QString& text) {
        return translateKey(QKeyEvent(QEvent::KeyPress, key, modifiers, scanCode, 0, 0, text));
    }

private slots:
    void anyPictureFitsOnWholePixelsAndMapsBack() {
        std::mt19937 random(7);
        const auto between = [&](int least, int most) {
            return std::uniform_int_distribution(least, most)(random);
        };
        for (int round = 0; round < 2000; ++round) {
            const Viewport viewport{{between(50, 2000), between(50, 1200)}, between(4, 12) / 4.0};
            const QSize page(between(100, 3000), between(100, 3000));
            const QSize picture = page * between(1, 3);
            const ViewMapping mapping(viewport, picture, page);
            const QRectF area = mapping.area();
            QVERIFY(QRectF({}, viewport.size).contains(area) && area.width() <= page.width() + 2);
            QVERIFY(std::abs(std::remainder(area.x() * viewport.pixelRatio, 1)) < 1e-6);

            const double pixel = 1.0 * picture.width() / mapping.devicePixels().width();
            QVERIFY(std::abs(mapping.aimAt(area.center()).x - picture.width() / 2.0) <= pixel);
            QVERIFY(std::abs(mapping.aimAt(area.topLeft()).x - pixel / 2) < 1e-6);
        }
    }

    void aHiDpiScreenGetsEveryPixelOfAHiDpiPage() {
        QCOMPARE(ViewMapping({{900, 700}, 2}, {1600, 1200}, {800, 600}).devicePixels(), QSize(1600, 1200));
        QCOMPARE(ViewMapping({{900, 700}, 1}, {1600, 1200}, {800, 600}).devicePixels(), QSize(800, 600));
    }

    void patchesLandInTheirRectanglesAndStaySharpWhenDoubled() {
        FrameDecoder decoder;
        QImage shown;
        connect(&decoder, &FrameDecoder::rendered, this,
                [&](const Rendered& picture) { shown = picture.image; });
        decoder.setViewport({{200, 200}, 2});
        decoder.submit({1, {64, 64}, {64, 64}, {patch({0, 0, 64, 64}, Qt::white)}});
        decoder.submit({1, {64, 64}, {64, 64}, {patch({32, 16, 16, 16}, Qt::black)}});
        QTRY_VERIFY(shown.size() == QSize(128, 128) && shown.pixelColor(64, 32) == Qt::black);
        QCOMPARE(shown.pixelColor(63, 32), Qt::white);
        QCOMPARE(shown.pixelColor(96, 63), Qt::white);
    }

    void whatIsNotReportedAsChangedIsTheSame() {
        std::mt19937 random(3);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const QSize size(320, 240);
        for (const Viewport& viewport : std::vector<Viewport>{
                 {{400, 400}, 1}, {{400, 400}, 1.5}, {{400, 400}, 2}, {{251, 400}, 1}, {{101, 400}, 1}}) {
            FrameDecoder decoder;
            QSignalSpy renders(&decoder, &FrameDecoder::rendered);
            decoder.setViewport(viewport);
            QImage page(size, QImage::Format_RGB32);
            page.fill(Qt::white);
            QImage shown;
            for (int round = 0; round < 20; ++round) {
                const QRect spot(below(280), below(200), 1 + below(40), 1 + below(40));
                QPainter(&page).fillRect(spot, QColor(random()));
                QBuffer whole;
                page.save(&whole, "JPEG", 80);
                const protocol::Patch all{page.rect(), whole.data()};
                decoder.submit({1, size, size, {round % 4 == 3 ? patch(spot, QColor(random())) : all}});
                QVERIFY(renders.wait());
                const auto picture = renders.takeLast().first().value<Rendered>();
                if (round == 0)
                    shown = picture.image.copy();
                else if (round % 4 != 0)
                    QVERIFY(picture.changed.height() < shown.height() / 2);
                QPainter(&shown).drawImage(picture.changed, picture.image, picture.changed);
                QCOMPARE(shown, picture.image);
                if (round % 5 == 4) {
                    // This scales all of it afresh.
                    decoder.setViewport(viewport);
                    QVERIFY(renders.wait());
                    QCOMPARE(shown, renders.takeLast().first().value<Rendered>().image);
                }
            }
        }
    }

    void aPictureLooksTheSameWhateverCameBeforeIt() {
        std::mt19937 random(5);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const auto show = [](FrameDecoder& decoder, const protocol::Frame& frame) {
            QSignalSpy renders(&decoder, &FrameDecoder::rendered);
            decoder.submit(frame);
            return renders.wait() ? renders.first().first().value<Rendered>().image : QImage();
        };
        const Viewport viewport{{300, 300}, 1};
        QImage page(QSize(250, 190), QImage::Format_RGB32);
        page.fill(Qt::white);
        FrameDecoder decoder;
        decoder.setViewport(viewport);
        QImage onScreen;
        for (int round = 0; round < 80; ++round) {
            if (below(4) != 0)
                QPainter(&page).fillRect(below(250), below(190), below(60), below(60), QColor(random()));
            QBuffer jpeg;
            page.save(&jpeg, "JPEG", below(10) == 0 ? 50 : 80);
            const QSize pageSize = page.size() * (below(4) == 0 ? 0.5 + below(3) / 4.0 : 1);
            const protocol::Frame frame{1, page.size(), pageSize, {{page.rect(), jpeg.data()}}};
            if (below(8) == 0)
                show(decoder, {1, page.size(), pageSize, {patch({32, 32, 64, 64}, Qt::red)}});
            onScreen = show(decoder, frame);
            FrameDecoder fresh;
            fresh.setViewport(viewport);
            QVERIFY(!onScreen.isNull());
            QCOMPARE(onScreen, show(fresh, frame));
        }
    }

    void smallChangesAreFoundAgainSoonAfterScrolling() {
        FrameDecoder decoder;
        QSignalSpy renders(&decoder, &FrameDecoder::rendered);
        decoder.setViewport({{200, 200}, 1});
        const QRect all(0, 0, 64, 64);
        for (int round = 0; round < 100; ++round) {
            decoder.submit({1, all.size(), all.size(), {patch(all, QColor(3 * std::min(round, 80), 0, 0))}});
            QVERIFY(renders.wait());
        }
        QCOMPARE(renders.at(80).first().value<Rendered>().changed, all);
        QVERIFY(renders.last().first().value<Rendered>().changed.height() < 8);
    }

    void atActualSizeItScrollsAndClicksAndTouchpadsStillAim() {
        LiveView view;
        std::vector<protocol::Input> sent;
        connect(&view, &LiveView::input, this, [&](const protocol::Input& input) { sent.push_back(input); });
        view.resize(400, 300);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        view.setZoom(Zoom::ActualSize);
        view.setPicture({1, QImage(1000, 800, QImage::Format_RGB32), {1000, 800}, {1000, 800}});
        view.horizontalScrollBar()->setValue(500);
        const QPoint spot(ViewMapping::margin + 10, ViewMapping::margin + 20);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, spot);
        QVERIFY(sent.empty());

        view.setInteractive(true);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, spot);
        const auto aim = std::get<protocol::Mouse>(sent.back()).at;
        QCOMPARE(QPointF(aim.x, aim.y), QPointF(510.5, 20.5));

        QWheelEvent glide(spot, {}, {}, {3, -7}, {}, {}, Qt::ScrollUpdate, false);
        QCoreApplication::sendEvent(view.viewport(), &glide);
        const auto wheel = std::get<protocol::Wheel>(sent.back());
        QCOMPARE(QPointF(wheel.dx, wheel.dy), QPointF(-3, 7));
    }

    void anInputMethodComposesAtThePagesCaret() {
        LiveView view;
        std::vector<protocol::Input> sent;
        connect(&view, &LiveView::input, this, [&](const protocol::Input& input) { sent.push_back(input); });
        view.setInteractive(true);
        view.setZoom(Zoom::ActualSize);
        view.setPicture({1, QImage(1000, 800, QImage::Format_RGB32), {1000, 800}, {1000, 800}});
        view.follow({.cursor = "pointer", .caret = protocol::Box{30, 40, 1, 20}});
        QCOMPARE(view.viewport()->cursor().shape(), Qt::PointingHandCursor);
        QCOMPARE(static_cast<QWidget&>(view).inputMethodQuery(Qt::ImCursorRectangle),
                 QRect(ViewMapping::margin + 30, ViewMapping::margin + 40, 1, 20));

        // Korean ends one syllable and starts the next in one event.
        for (const auto& [draft, done] : {std::pair("하", ""), std::pair("그", "한"), std::pair("", "")}) {
            QInputMethodEvent event(draft, {});
            event.setCommitString(done);
            QCoreApplication::sendEvent(&view, &event);
        }
        QCOMPARE(sent.size(), 4);
        QCOMPARE(std::get<protocol::Compose>(sent[0]).text, "하");
        QCOMPARE(std::get<protocol::Text>(sent[1]).text, "한");
        QCOMPARE(std::get<protocol::Compose>(sent[2]).text, "그");
        QCOMPARE(std::get<protocol::Compose>(sent[3]).text, "");
    }

    void theTabStripShowsForSeveralTabsAndNeverClosesTheAgents() {
        TabStrip strip;
        const QSignalSpy wanted(&strip, &TabStrip::wanted);
        const QSignalSpy closeWanted(&strip, &TabStrip::closeWanted);
        strip.present({.tabs = {{"own", "Shop"}}, .homeTab = "own"}, "own");
        QVERIFY(strip.isHidden());
        strip.present({.tabs = {{"own", "Shop"}, {"popup"}}, .homeTab = "own"}, "popup");
        QVERIFY(!strip.isHidden() && wanted.isEmpty() && !strip.tabButton(0, QTabBar::RightSide));
        QCOMPARE(strip.tabText(strip.currentIndex()), "Blank page");
        QTest::mouseClick(strip.tabButton(1, QTabBar::RightSide), Qt::LeftButton);
        QCOMPARE(closeWanted.value(0), QVariantList{"popup"});
        QTest::mouseClick(&strip, Qt::LeftButton, {}, strip.tabRect(0).center());
        QCOMPARE(wanted.value(0), QVariantList{"own"});
    }

    void aFullStopIsNotDelete() {
        const auto stop = translate(Qt::Key_Period, {}, 60, ".");
        QCOMPARE(std::tuple(stop.keyCode, stop.code, stop.text), std::tuple(190, "Period", "."));
        const auto erase = translate(Qt::Key_Delete, {}, 119, "\x7f");
        QCOMPARE(std::tuple(erase.keyCode, erase.key, erase.text), std::tuple(46, "Delete", ""));
    }

    void altGrTypesAndShortcutsDoNot() {
        for (const Qt::KeyboardModifiers altGr :
             {{Qt::GroupSwitchModifier}, Qt::ControlModifier | Qt::AltModifier}) {
            const auto at = translate(Qt::Key_At, altGr, 24, "@");
            QCOMPARE(std::tuple(at.key, at.text, at.modifiers), std::tuple("@", "@", 0));
        }
        const auto all = translate(Qt::Key_A, Qt::ControlModifier, 24, "\x01");
        QCOMPARE(std::tuple(all.key, all.keyCode, all.text, all.modifiers), std::tuple("a", 65, "", 2));
        QCOMPARE(translate(Qt::Key_F, Qt::AltModifier, 41, "f").text, "");
    }

    void theAddressShowsTheTrueHost() {
        const auto parts = AddressParts::of("http://bank.example:x@xn--bnk-qla.example:81/a@b?c");
        QCOMPARE(std::tuple(parts.host, parts.rest, parts.insecure),
                 std::tuple("xn--bnk-qla.example:81", "/a@b?c", true));
        QVERIFY(!AddressParts::of("http://127.0.0.1:3000/").insecure &&
                !AddressParts::of("https://a.example/").insecure);
        QCOMPARE(AddressParts::of("data:text/html,https://bank.example").host, "");
    }
};

QTEST_MAIN(LiveViewTest)
#include "LiveViewTest.moc"
