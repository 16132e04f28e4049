#include "ui/live/FrameDecoder.h"

#include "core/stream/Lossless.h"

#include <QPainter>
#include <QTest>

#include <random>

using namespace baton;
using namespace baton::ui;
using protocol::PatchFormat;

class FrameDecoderTest : public QObject {
    Q_OBJECT

private slots:
    /// Small changes are drawn by the caller and the others by the worker, and they must keep their order.
    void framesOfEveryFormatAreDrawnInOrder() {
        std::mt19937 random(1);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const QSize size(400, 300);
        stream::Raster page(size);
        FrameDecoder decoder;
        QImage shown(size, QImage::Format_RGB32);
        int number = 0;
        int acknowledged = 0;
        connect(&decoder, &FrameDecoder::decoded, this, [&acknowledged] { ++acknowledged; });
        connect(&decoder, &FrameDecoder::rendered, this, [&](const Rendered& picture) {
            const bool follows = std::exchange(number, picture.number) + 1 == picture.number;
            const QRect changed = follows ? picture.changed : picture.image.rect();
            QPainter(&shown).drawImage(changed, picture.image, changed);
        });
        decoder.setViewport({{500, 400}, 1});

        for (int sent = 1; sent <= 200; ++sent) {
            const bool isWhole = sent == 1 || below(6) == 0;
            const QRect area =
                isWhole ? page.rect() : QRect(below(300), below(200), 1 + below(99), 1 + below(99));
            protocol::Frame frame{1, size, size};
            const int kind = below(3);
            if (isWhole && kind == 0) {
                const QByteArray jpeg = stream::encodeJpeg(page, area, 80);
                page = stream::decodeJpeg(jpeg);
                frame.patches = {{area, jpeg}};
            } else if (kind == 0) {
                frame.patches = {{area, {}, PatchFormat::Copy, {below(300), below(200)}}};
                stream::copyWithin(page.values.data(), size.width(), area, frame.patches[0].from);
            } else {
                page.fill(area, stream::opaque | random());
                const auto memory = std::make_shared<stream::Raster>(page);
                frame.shared = {memory, memory->values.data()};
                frame.patches = {kind == 1 ? protocol::Patch{area, {}, PatchFormat::Shared}
                                           : stream::LosslessEncoder().encode(page, area)};
            }
            decoder.submit(frame);
            if (below(3) != 0)
                continue;
            QVERIFY(QTest::qWaitFor([&] { return acknowledged == sent; }, 30000));
            QCOMPARE(shown, QImage(reinterpret_cast<const uchar*>(page.values.data()), size.width(),
                                   size.height(), QImage::Format_RGB32));
        }
    }
};

QTEST_GUILESS_MAIN(FrameDecoderTest)
#include "FrameDecoderTest.moc"
