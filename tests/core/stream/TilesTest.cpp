#include "core/errors/Error.h"
#include "core/stream/JpegDecoder.h"
#include "core/stream/JpegEncoder.h"
#include "core/stream/LinkMeter.h"
#include "core/stream/TileCoder.h"
#include "tests/support/Bitmap.h"

#include <QTest>

#include <random>

using namespace baton;
using namespace baton::stream;

namespace {

QByteArray jpegOf(Bitmap bitmap) {
    return JpegEncoder().encode(bitmap.bytes(), bitmap.size, bitmap.stride(), 80);
}

/// Strokes of ink on paper, which cost a JPEG about what text does.
void scribble(Bitmap& bitmap, const QRect& area, std::mt19937& random) {
    const quint32 ink = 0xff000000 | (random() & 0x7f7f7f);
    bitmap.fill(area, [&](int row) { return row % 24 < 10 && random() % 4 == 0 ? ink : 0xffffffff; });
}

/// A coder, and the console that it feeds.
struct Pair {
    /// Gives the bytes that it took.
    qsizetype send(const QByteArray& jpeg, qsizetype budget) {
        if (const QSize size = decoder.sizeOf(jpeg); size != shown.size)
            shown = Bitmap(size);
        const protocol::Frame sent{1, shown.size, shown.size, coder.update(jpeg, budget, now)};
        const QByteArray message = protocol::encodeFrame(sent);
        for (const protocol::Patch& patch : protocol::decodeFrame(message).patches)
            [&] { QVERIFY(decoder.paint(patch, shown.bytes(), shown.stride())); }();
        return sent.patches.empty() ? 0 : message.size();
    }

    /// Gives the largest frame.
    qsizetype rest(const QByteArray& jpeg, qsizetype budget) {
        qsizetype largest = 0;
        for (int frames = 0; frames < 1000 && coder.nextSharpening(); ++frames) {
            now = std::max(now, *coder.nextSharpening());
            largest = std::max(largest, send(jpeg, budget));
        }
        return largest;
    }

    bool shows(const QByteArray& jpeg, QRect area = {}) const {
        Bitmap page(shown.size);
        bool same = decoder.decode(jpeg, page.size, page.bytes(), page.stride());
        area = area.isNull() ? QRect({}, page.size) : area;
        for (int y = area.top(); y <= area.bottom(); ++y)
            for (int x = area.left(); x <= area.right(); ++x)
                same &= page.pixels[y * page.size.width() + x] == shown.pixels[y * page.size.width() + x];
        return same;
    }

    TileCoder coder;
    JpegDecoder decoder;
    Bitmap shown;
    Instant now;
};

/// A page that never rests, sent over a link with an endless queue, in steps of a millisecond.
struct Simulation {
    struct Outcome {
        Span longestDelay;
        double use = 0;
    };

    Outcome run(Span length, double bytesPerSecond, Span roundTrip) {
        Outcome outcome{};
        for (const Instant end = now + length; now < end; now += 1ms) {
            for (; !acknowledgements.empty() && acknowledgements.front() <= now; acknowledgements.pop_front())
                meter.noteAcknowledged(now);
            if (const auto turn = meter.nextTurn(now); !turn || *turn > now)
                continue;
            const qsizetype bytes = meter.budget();
            meter.noteSent(bytes, now);
            freeAt = std::max(freeAt, now) + Span(bytes / bytesPerSecond);
            acknowledgements.push_back(freeAt + roundTrip);
            outcome.longestDelay = std::max(outcome.longestDelay, freeAt - now);
            outcome.use += bytes / bytesPerSecond / length.count();
        }
        return outcome;
    }

    LinkMeter meter;
    Instant now;
    Instant freeAt;
    std::deque<Instant> acknowledgements;
};

} // namespace

class TilesTest : public QObject {
    Q_OBJECT

private slots:
    void thePictureAlwaysEndsEqualToThePage() {
        for (unsigned seed = 1; seed <= 60; ++seed) {
            std::mt19937 random(seed);
            const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
            Pair pair;
            Bitmap page;
            QByteArray jpeg;
            for (int step = 0; step < 25; ++step) {
                if (step == 0 || below(12) == 0)
                    page = Bitmap({1 + below(400), 1 + below(300)});
                const int reach = below(3) == 0 ? 400 : 30;
                for (int marks = below(below(4) == 0 ? 80 : 4); marks > 0; --marks)
                    scribble(page, {below(400), below(300), 1 + below(reach), 1 + below(reach)}, random);
                jpeg = jpegOf(page);
                pair.now += below(200) * 1ms;
                pair.send(jpeg, 1 << (8 + below(10)));
                if (step % 8 == 0)
                    pair.rest(jpeg, 1 << (8 + below(10)));
                if (step % 8 == 0 || !pair.coder.nextSharpening())
                    QVERIFY2(pair.shows(jpeg), qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
            }
        }
    }

    void scatteredTilesAreAllCovered() {
        const TileGrid grid({4000, 3000});
        for (const int gap : {1, 7, 53, 997, 5003}) {
            std::vector<int> tiles;
            for (int tile = 0; tile < grid.count(); tile += gap)
                tiles.push_back(tile);
            const std::vector<QRect> areas = grid.cover(tiles);
            QVERIFY(areas.size() <= 48);
            for (const int tile : tiles)
                QVERIFY(std::ranges::any_of(
                    areas, [&](const QRect& area) { return area.contains(grid.areaOf(tile)); }));
        }
    }

    void aLetterIsSmallAndALargeChangeKeepsToTheBudget() {
        std::mt19937 random(1);
        Bitmap page({1280, 720});
        scribble(page, {0, 0, 1280, 720}, random);
        const qsizetype budget = jpegOf(page).size() / 6;
        Pair pair;
        QVERIFY(pair.send(jpegOf(page), budget) < 1.5 * budget);
        QVERIFY(!pair.shows(jpegOf(page)));
        QCOMPARE(pair.send(jpegOf(page), budget), 0);
        QVERIFY(pair.rest(jpegOf(page), budget) < 1.5 * budget);

        scribble(page, {315, 310, 9, 14}, random);
        QVERIFY(pair.send(jpegOf(page), budget) < jpegOf(page).size() / 20);
        QVERIFY(pair.shows(jpegOf(page)));
    }

    void anEndlessAnimationLeavesTheRestSharp() {
        std::mt19937 random(1);
        Bitmap page({640, 480});
        scribble(page, {0, 0, 640, 480}, random);
        Pair pair;
        for (int frame = 0; frame < 40; ++frame) {
            scribble(page, {0, 0, 640, 224}, random);
            pair.now += 50ms;
            pair.send(jpegOf(page), 8000);
        }
        QVERIFY(pair.shows(jpegOf(page), {0, 256, 640, 224}));
        QVERIFY(!pair.shows(jpegOf(page)));
    }

    void aDamagedPictureIsRefused() {
        const QByteArray jpeg = jpegOf(Bitmap({64, 64}));
        for (const QByteArray& bad : {QByteArray("no picture"), jpeg.chopped(20)})
            QVERIFY_THROWS_EXCEPTION(Error, TileCoder().update(bad, 8000, {}));
    }

    void aLinkIsKeptBusyAndNoQueueBuildsUp() {
        for (const Span roundTrip : {Span(1ms), Span(40ms), Span(300ms)}) {
            Simulation link;
            link.meter.noteRoundTrip(roundTrip);
            for (const double bitsPerSecond : {5e6, 50e6, 2e6, 10e6}) {
                link.run(30s, bitsPerSecond / 8, roundTrip);
                const auto [longestDelay, use] = link.run(10s, bitsPerSecond / 8, roundTrip);
                const QString what = QString("%1 bit/s, %2 s: %3 s, %4")
                                         .arg(bitsPerSecond)
                                         .arg(roundTrip.count())
                                         .arg(longestDelay.count())
                                         .arg(use);
                QVERIFY2(longestDelay < 100ms && use > 0.8, qPrintable(what));
            }
        }
    }

    void aSilentConsoleIsSentLittle() {
        Simulation link;
        link.meter.noteRoundTrip(40ms);
        link.run(10s, 1e6, 1h);
        QVERIFY(link.acknowledgements.size() <= 5);
    }
};

QTEST_GUILESS_MAIN(TilesTest)
#include "TilesTest.moc"
