#include "core/stream/Raster.h"

#include "core/errors/Error.h"
#include "core/stream/JpegDecoder.h"
#include "core/stream/JpegEncoder.h"

#include <array>

namespace baton::stream {
namespace {

qsizetype strideOf(const Raster& picture) {
    return picture.size.width() * qsizetype{sizeof(quint32)};
}

quint32 meanOf(const std::array<quint32, 4>& pixels) {
    quint32 redAndBlue = 0x020002;
    quint32 green = 0x000200;
    for (const quint32 pixel : pixels) {
        redAndBlue += pixel & 0xff00ff;
        green += pixel & 0x00ff00;
    }
    return opaque | (redAndBlue >> 2 & 0xff00ff) | (green >> 2 & 0x00ff00);
}

} // namespace

void copyOpaque(const quint32* from, quint32* to, qsizetype width, const QRect& area) {
    // At -O2, the compiler uses vector instructions only for a block of a fixed length.
    constexpr int blockLength = 4;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        qsizetype place = y * width + area.x();
        const qsizetype end = place + area.width();
        for (; place + blockLength <= end; place += blockLength) {
            std::array<quint32, blockLength> block{};
            std::memcpy(block.data(), from + place, sizeof block);
            for (quint32& pixel : block)
                pixel |= opaque;
            std::memcpy(to + place, block.data(), sizeof block);
        }
        for (; place < end; ++place)
            to[place] = from[place] | opaque;
    }
}

Raster halved(const Raster& picture, const QRect& area) {
    Raster small(protocol::halve(area.size()));
    quint32* next = small.values.data();
    for (int y = area.top(); y <= area.bottom(); y += 2) {
        const quint32* upper = picture.at(0, y);
        const quint32* lower = picture.at(0, std::min(y + 1, area.bottom()));
        for (int x = area.left(); x <= area.right(); x += 2) {
            const int right = std::min(x + 1, area.right());
            *next++ = meanOf({upper[x], upper[right], lower[x], lower[right]});
        }
    }
    return small;
}

QByteArray encodeJpeg(const Raster& picture, const QRect& area, int quality) {
    return JpegEncoder().encode(reinterpret_cast<const uchar*>(picture.at(area.x(), area.y())), area.size(),
                                strideOf(picture), quality);
}

Raster decodeJpeg(const QByteArray& jpeg, bool halve) {
    const JpegDecoder decoder;
    if (const QSize size = decoder.sizeOf(jpeg); !size.isEmpty()) {
        Raster picture(halve ? protocol::halve(size) : size);
        if (decoder.decode(jpeg, picture.size, reinterpret_cast<uchar*>(picture.values.data()),
                           strideOf(picture)))
            return picture;
    }
    throw Error(ErrorCode::BrowserUnreachable, "The browser sent a damaged picture.");
}

} // namespace baton::stream
