#include "core/stream/JpegScan.h"

#include "core/stream/TileCoder.h"
#include "tests/support/Bitmap.h"

#include <QScopeGuard>
#include <QTest>

#include <turbojpeg.h>

#include <random>

using namespace baton::stream;

namespace {

/// `variable` is one of libturbojpeg's, which has no flag for fitted tables or restart markers.
QByteArray jpegOf(Bitmap bitmap, int quality, int sampling = TJSAMP_420,
                  const char* variable = "TJ_OPTIMIZE") {
    qputenv(variable, "1");
    tjhandle handle = tjInitCompress();
    uchar* out = nullptr;
    unsigned long length = 0;
    const auto end = qScopeGuard([&] {
        tjFree(out);
        tjDestroy(handle);
        qunsetenv(variable);
    });
    tjCompress2(handle, bitmap.bytes(), bitmap.size.width(), 0, bitmap.size.height(), TJPF_BGRX, &out,
                &length, sampling, quality, 0);
    return {reinterpret_cast<const char*>(out), static_cast<qsizetype>(length)};
}

/// Noise, or black, or another flat colour.
void paint(Bitmap& bitmap, const QRect& area, std::mt19937& random) {
    const quint32 flat = random() % 2 == 0 ? 0 : random();
    const bool isNoisy = random() % 2 == 0;
    bitmap.fill(area, [&](int /*row*/) { return isNoisy ? random() : flat; });
}

} // namespace

class JpegScanTest : public QObject {
    Q_OBJECT

private slots:
    void aCutHasThePixelsOfTheWhole() {
        for (unsigned seed = 1; seed <= 300; ++seed) {
            std::mt19937 random(seed);
            const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
            Bitmap page({1 + below(150), 1 + below(150)});
            for (int marks = below(20); marks > 0; --marks)
                paint(page, {below(150) / 8 * 8, below(150) / 8 * 8, 1 + below(80), 1 + below(80)}, random);
            const int sampling = std::array{TJSAMP_420, TJSAMP_444, TJSAMP_422, TJSAMP_440}[seed % 4];
            const QByteArray jpeg = jpegOf(page, seed % 3 == 0 ? 100 : 1 + below(100), sampling,
                                           seed % 5 == 0 ? "TJ_NOTHING" : "TJ_OPTIMIZE");
            const auto scan = JpegScan::of(jpeg);
            QVERIFY2(scan && scan->size() == page.size, qPrintable(QString("seed %1").arg(seed)));
            const QRect area =
                page.rect() & QRect(below(page.size.width()) / 16 * 16, below(page.size.height()) / 16 * 16,
                                    16 + 16 * below(8), 16 + 16 * below(8));
            QVERIFY2(Bitmap::of(scan->cut(area), area.size()).pixels ==
                         Bitmap::of(jpeg, page.size).within(area),
                     qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void onlyWhatChangedDiffersThoughTheTablesDo() {
        std::mt19937 random(1);
        Bitmap page({200, 100});
        paint(page, {0, 0, 60, 100}, random);
        const JpegScan before = JpegScan::of(jpegOf(page, 80)).value();
        QCOMPARE(JpegScan::of(jpegOf(page, 80, TJSAMP_420, "TJ_NOTHING"))->differenceFrom(before), QRect());

        page.pixels[40 * 200 + 100] = 0;
        const JpegScan after = JpegScan::of(jpegOf(page, 80)).value();
        QCOMPARE(after.differenceFrom(before), QRect(96, 32, 16, 16));
        QVERIFY(after.hashOf({96, 32, 32, 32}) != before.hashOf({96, 32, 32, 32}));
        QCOMPARE(after.hashOf({112, 0, 88, 100}), before.hashOf({112, 0, 88, 100}));

        page.pixels.back() = 0;
        QCOMPARE(JpegScan::of(jpegOf(page, 80))->differenceFrom(after), QRect(192, 96, 8, 4));
    }

    void anotherQualityOrSizeDiffersEverywhere() {
        const JpegScan before = JpegScan::of(jpegOf(Bitmap({64, 64}), 80)).value();
        QCOMPARE(JpegScan::of(jpegOf(Bitmap({64, 64}), 81))->differenceFrom(before), QRect(0, 0, 64, 64));
        QCOMPARE(JpegScan::of(jpegOf(Bitmap({63, 64}), 80))->differenceFrom(before), QRect(0, 0, 63, 64));
    }

    void aPictureThatIsCutShortHasNoIndex() {
        std::mt19937 random(1);
        Bitmap page({48, 48});
        paint(page, {8, 8, 30, 30}, random);
        const QByteArray jpeg = jpegOf(page, 80);
        for (qsizetype length = 0; length < jpeg.size() - 3; ++length)
            QVERIFY(!JpegScan::of(jpeg.first(length)) && !JpegScan::of(jpeg.first(length) + "\xff\xd9"));
    }

    void otherKindsOfJpegAreSentWhole() {
        Bitmap page({64, 48});
        for (const QByteArray& other :
             {jpegOf(page, 80, TJSAMP_420, "TJ_PROGRESSIVE"), jpegOf(page, 80, TJSAMP_420, "TJ_RESTART"),
              jpegOf(page, 80, TJSAMP_GRAY), jpegOf(page, 80, TJSAMP_411)}) {
            QVERIFY(!JpegScan::of(other));
            TileCoder coder;
            for (const QByteArray& jpeg : {jpegOf(page, 80), other, jpegOf(page, 80)})
                QVERIFY(coder.update(jpeg, 8000, {}) ==
                        (std::vector<baton::protocol::Patch>{{page.rect(), jpeg}}));
        }
    }
};

QTEST_GUILESS_MAIN(JpegScanTest)
#include "JpegScanTest.moc"
