#include "core/async/Workers.h"
#include "core/platform/SharedMemory.h"
#include "core/stream/Draft.h"
#include "core/stream/Feed.h"
#include "core/stream/LinkMeter.h"
#include "core/stream/PatchPainter.h"
#include "core/stream/PictureCoder.h"

#include <QTest>

#include <deque>
#include <random>
#include <set>

using namespace baton;
using namespace baton::stream;
using protocol::Frame;
using protocol::Patch;
using protocol::PatchFormat;

namespace {

constexpr int quality = 70;
constexpr qsizetype slowBudget = 31000;

/// A picture source, which draws into the same memory while its size stays.
class Source {
public:
    Source(QSize size, unsigned seed) : random_(seed) { resize(size); }

    int below(int limit) { return static_cast<int>(random_() % limit); }
    QRect rect() const { return {{}, size_}; }
    QRect anyArea() {
        const int reach = below(2) == 0 ? 30 : 400;
        return rect() &
               QRect(below(size_.width()), below(size_.height()), 1 + below(reach), 1 + below(reach));
    }

    void resize(QSize size) {
        size_ = size;
        pixels_ = std::make_shared<page::Pixels>(protocol::pixelCount(size));
        damage_ = {};
        write(rect());
    }

    /// Strokes in a few greys, which do not repeat.
    void write(const QRect& area) {
        draw(area, [this](int y) { return y % 24 < 10 && below(4) == 0 ? 0x303030 * below(4) : 0xffffff; });
    }
    void film(const QRect& area) {
        draw(area, [this](int /*y*/) { return random_(); });
    }

    /// Moves what is in `pane` but outside `fixed`, and writes into what comes into view.
    void scroll(const QRect& pane, QPoint by, const QRect& fixed = {}) {
        const page::Pixels before = *pixels_;
        write(pane);
        for (int y = pane.top(); y <= pane.bottom(); ++y) {
            for (int x = pane.left(); x <= pane.right(); ++x) {
                const QPoint from = fixed.contains(x, y) ? QPoint(x, y) : QPoint(x, y) + by;
                if (pane.contains(from) && fixed.contains(from) == fixed.contains(x, y))
                    (*pixels_)[y * size_.width() + x] = before[from.y() * size_.width() + from.x()];
            }
        }
    }

    void changeAtRandom() {
        const int distance = below(81) - 40;
        switch (below(12)) {
        case 0: return resize({1 + below(400), 1 + below(300)});
        case 1: isJpeg = !isJpeg; return;
        case 2:
        case 3: return film(anyArea());
        case 4:
        case 5: return write(anyArea());
        case 6: return scroll(anyArea(), {0, distance});
        case 7: return scroll(rect(), {distance, 0}, anyArea());
        default: return scroll(rect(), {0, distance}, anyArea());
        }
    }

    Raster raster() const {
        Raster all(size_);
        std::ranges::transform(*pixels_, all.values.begin(), [](quint32 pixel) { return pixel | opaque; });
        return all;
    }
    QByteArray jpeg() const { return encodeJpeg(raster(), rect(), quality); }

    page::Picture picture() {
        const QRect damage = std::exchange(damage_, {});
        if (isJpeg)
            return {.jpeg = jpeg(), .size = size_, .pageSize = size_};
        return {.pixels = pixels_, .damage = damage, .size = size_, .pageSize = size_};
    }

    bool isJpeg = false;

private:
    void draw(const QRect& area, auto&& colourIn) {
        for (int y = area.top(); y <= area.bottom(); ++y)
            for (int x = area.left(); x <= area.right(); ++x)
                (*pixels_)[y * size_.width() + x] = colourIn(y);
        damage_ |= area;
    }

    std::mt19937 random_;
    QSize size_;
    std::shared_ptr<page::Pixels> pixels_;
    QRect damage_;
};

/// A console's picture.
struct Canvas {
    void draw(const Frame& sent) {
        Frame frame = protocol::decodeFrame(protocol::encodeFrame(sent));
        frame.shared = shared;
        if (shown.size != frame.size)
            shown = Raster(frame.size);
        for (const Patch& patch : frame.patches) {
            QVERIFY(PatchPainter().paint(frame, patch, shown.values.data()));
            formats.insert(patch.format);
        }
    }

    bool shows(const Source& source, bool takesRaw = true) const {
        return shown.values ==
               (source.isJpeg || !takesRaw ? decodeJpeg(source.jpeg()) : source.raster()).values;
    }

    Raster shown;
    std::shared_ptr<const quint32> shared;
    std::set<PatchFormat> formats;
};

/// A coder between a source and a console, with a clock that the test moves.
struct Line : Canvas {
    explicit Line(Source& from, bool takesRectangles = true)
        : source(from), coder(takesRectangles, quality) {}

    /// Gives the frame's bytes. `formats` then has those of this frame.
    qsizetype send(qsizetype budget = slowBudget) {
        coder.take(source.picture());
        return update(budget);
    }

    qsizetype update(qsizetype budget) {
        const Frame frame{1, source.rect().size(), source.rect().size(), coder.update(budget, now)};
        formats.clear();
        draw(frame);
        return frame.patches.empty() ? 0 : protocol::encodeFrame(frame).size();
    }

    /// Gives the largest frame.
    qsizetype rest(qsizetype budget = slowBudget) {
        qsizetype largest = 0;
        for (int frames = 0; frames < 2000 && coder.nextSharpening(); ++frames) {
            now = std::max(now, *coder.nextSharpening());
            largest = std::max(largest, update(budget));
        }
        return largest;
    }

    Source& source;
    PictureCoder coder;
    Instant now;
};

} // namespace

class RawPicturesTest : public QObject {
    Q_OBJECT

private slots:
    void theCanvasAlwaysEndsEqualToTheSource() {
        std::set<PatchFormat> seen;
        for (unsigned seed = 1; seed <= 80; ++seed) {
            Source source({300, 200}, seed);
            const bool takesRectangles = seed % 5 != 0;
            Line line(source, takesRectangles);
            for (int step = 0; step < 30; ++step) {
                for (int changes = source.below(3); changes > 0; --changes)
                    source.changeAtRandom();
                line.now += source.below(200) * 1ms;
                line.send(1 << (8 + source.below(11)));
                QVERIFY(takesRectangles ||
                        line.formats.upper_bound(PatchFormat::HalvedJpeg) == line.formats.end());
                QVERIFY2(std::ranges::count(line.shown.values, 0) == 0, "The first frame covers the picture");
                seen.merge(line.formats);
                if (step % 10 == 9)
                    line.rest(1 << (10 + source.below(8)));
                if (step % 10 == 9 || !line.coder.nextSharpening())
                    QVERIFY2(line.shows(source, takesRectangles),
                             qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
            }
        }
        QCOMPARE(seen.size(), 5);
    }

    void aLargeChangeKeepsToTheBudgetAndALetterIsTiny() {
        Source source({1280, 720}, 1);
        Line line(source);
        QVERIFY(line.send() < 1.3 * slowBudget && !line.shows(source));
        QCOMPARE(line.send(), 0);
        QVERIFY(line.rest() < 1.3 * slowBudget && line.shows(source));

        // The browser reports more damage than there is.
        source.scroll(source.rect(), {0, 0});
        source.write({315, 312, 8, 10});
        QVERIFY(line.send() < 100 && line.shows(source));
    }

    void aScrollCostsLittleMoreThanWhatComesIntoView() {
        // There is a header, a side bar and a scroll bar, and a notice floats over the text.
        const QRect pane(203, 57, 1062, 663);
        const QRect notice(500, 400, 150, 60);
        for (const QPoint by : {QPoint(0, 6), QPoint(0, -6), QPoint(0, 47), QPoint(9, 0), QPoint(-40, 0)}) {
            Source source({1280, 720}, 2);
            Line line(source);
            const qsizetype whole = line.send(1e6);
            QVERIFY(line.shows(source));
            source.scroll(pane, by, notice);
            source.film({1270, 100, 6, 12});
            const qsizetype bytes = line.send();
            QVERIFY(line.shows(source));
            const double revealed = std::abs(by.x()) / 1280.0 + std::abs(by.y()) / 720.0;
            QVERIFY2(bytes < whole * (revealed + 0.1), qPrintable(QString("%1 of %2").arg(bytes).arg(whole)));
        }
    }

    void aDraftThatScrollsIsSharpenedWhereItEndsUp() {
        Source source({640, 480}, 3);
        Line line(source);
        line.send(1e6);
        source.film({100, 300, 200, 100});
        line.send(4000);
        source.scroll(source.rect(), {0, 205});
        line.send(1e6);
        QVERIFY(line.formats.contains(PatchFormat::Copy));
        line.rest();
        QVERIFY(line.shows(source));
    }

    void aPageGetsSharpWhileItScrolls() {
        Source source({640, 480}, 4);
        Line line(source);
        line.send(8000);
        QVERIFY(!line.shows(source));
        for (int frame = 0; frame < 30; ++frame) {
            source.scroll(source.rect(), {0, 6});
            line.now += 16ms;
            line.send(8000);
        }
        QVERIFY(line.shows(source));
    }

    void textBesideAVideoStaysExact() {
        Source source({640, 480}, 5);
        Line line(source);
        for (int frame = 0; frame < 30; ++frame) {
            source.film({0, 0, 640, 224});
            source.write({10 * frame, 312, 8, 10});
            line.now += 50ms;
            QVERIFY(line.send(16000) < 1.6 * 16000);
        }
        const Raster page = source.raster();
        QVERIFY(samePixels(line.shown.at(0, 224), page.at(0, 224), 640 * 256) && !line.shows(source));
    }

    void aSwitchBetweenJpegAndRawBlursNothing() {
        Source source({640, 480}, 6);
        Line line(source);
        line.send(1e6);
        for (const bool isJpeg : {true, false}) {
            source.isJpeg = isJpeg;
            const Raster before = line.shown;
            const Raster after = isJpeg ? decodeJpeg(source.jpeg()) : source.raster();
            line.send(8000);
            for (; line.coder.nextSharpening(); line.update(8000)) {
                for (std::size_t i = 0; i < after.values.size(); ++i)
                    QVERIFY(line.shown.values[i] == before.values[i] ||
                            line.shown.values[i] == after.values[i]);
                line.now += Draft::restTime;
            }
            QVERIFY(line.shows(source));
        }
    }

    void losslessDataOfTheWrongSizeIsRefused() {
        Source source({64, 64}, 7);
        source.film({0, 32, 64, 32});
        Raster canvas({64, 64});
        for (const int top : {0, 32}) {
            const Patch sound = LosslessEncoder().encode(source.raster(), {0, top, 32, 16});
            QCOMPARE(sound.format, top == 0 ? PatchFormat::Palette : PatchFormat::Rgb);
            QVERIFY(paintLossless(sound, canvas.values.data(), 64));
            for (const QSize size : {QSize(1, 1), QSize(32, 15), QSize(32, 17)})
                QVERIFY(!paintLossless({{{}, size}, sound.data, sound.format}, canvas.values.data(), 64));
            for (const QByteArray& data : {QByteArray(), sound.data.first(sound.data.size() / 2)})
                QVERIFY(!paintLossless({sound.area, data, sound.format}, canvas.values.data(), 64));
        }
        // A stored block with a palette of one colour, and a pixel that names a second.
        const QByteArray beyond = QByteArray::fromHex("01 0500 faff 00 102030 01");
        QVERIFY(!paintLossless({{0, 0, 1, 1}, beyond, PatchFormat::Palette}, canvas.values.data(), 64));
        QVERIFY(paintLossless({{0, 0, 1, 1}, beyond.chopped(1) + '\0', PatchFormat::Palette},
                              canvas.values.data(), 64));
        QCOMPARE(canvas.values[0], 0xff102030);
    }

    void onlyTheNewestPictureWaits() {
        Workers workers;
        const auto feed = makeFeed({}, quality, workers);
        QByteArray sent;
        connect(feed.get(), &Feed::ready,
                [&sent](const Frame& frame) { sent += frame.patches.front().data; });
        for (const char* picture : {"1", "2", "3"})
            feed->offer({.jpeg = picture, .size = {1, 1}});
        QCOMPARE(sent, "1");
        feed->acknowledge();
        feed->acknowledge();
        QCOMPARE(sent, "13");
        feed->offer({.jpeg = "4", .size = {1, 1}});
        QCOMPARE(sent, "134");
    }

    void sharedPixelsHoldStillUntilTheyAreAcknowledged() {
        Workers workers;
        const auto memory = SharedMemory::create(1 << 20);
        const auto feed = makeFeed({.memory = memory}, quality, workers);
        std::vector<Frame> frames;
        connect(feed.get(), &Feed::ready, [&frames](const Frame& frame) { frames.push_back(frame); });
        Source source({200, 100}, 8);
        const Raster first = source.raster();
        feed->offer(source.picture());
        for (const QRect& area : {QRect(10, 10, 5, 5), QRect(20, 30, 5, 5)}) {
            source.film(area);
            feed->offer(source.picture());
        }
        QVERIFY(samePixels(static_cast<const quint32*>(memory->data()), first.values.data(), 200 * 100));
        feed->acknowledge();
        QCOMPARE(frames.size(), 2);
        QVERIFY(frames[1].patches == (std::vector<Patch>{{{10, 10, 15, 25}, {}, PatchFormat::Shared}}));
    }

    void everyKindOfConsoleEndsWithThePage() {
        Workers workers;
        const auto memory = SharedMemory::create(1 << 20);
        const auto mapped = SharedMemory::open(memory->address(), 1 << 20);
        QVERIFY(mapped);
        for (unsigned seed = 0; seed < 16; ++seed) {
            const auto meter = std::make_shared<LinkMeter>();
            const Reception reception =
                std::array<Reception, 4>{{{}, {meter}, {meter, true}, {.memory = memory}}}[seed % 4];
            const auto feed = makeFeed(reception, quality, workers);
            std::deque<Frame> inFlight;
            connect(feed.get(), &Feed::ready, [&inFlight](const Frame& frame) { inFlight.push_back(frame); });
            Canvas canvas{.shared = {mapped, static_cast<const quint32*>(mapped->data())}};
            const auto receive = [&] {
                for (; !inFlight.empty(); feed->acknowledge()) {
                    canvas.draw(inFlight.front());
                    inFlight.pop_front();
                }
            };
            // A takeover moves from tab to tab.
            std::array tabs{Source({300, 200}, seed), Source({300, 200}, 100 + seed)};
            Source* source = tabs.data();
            for (int step = 0; step < 40; ++step) {
                source = source->below(10) == 0 ? &tabs[source->below(2)] : source;
                source->changeAtRandom();
                feed->offer(source->picture());
                QCoreApplication::processEvents();
                if (source->below(3) == 0)
                    receive();
            }
            const bool takesRaw = reception.memory || reception.takesRectangles;
            QVERIFY2(QTest::qWaitFor([&] { return receive(), canvas.shows(*source, takesRaw); }, 60000),
                     qPrintable(QString("seed %1").arg(seed)));
        }
    }
};

QTEST_GUILESS_MAIN(RawPicturesTest)
#include "RawPicturesTest.moc"
