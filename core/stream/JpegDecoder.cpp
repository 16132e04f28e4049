#include "core/stream/JpegDecoder.h"

#include <QSysInfo>

#include <turbojpeg.h>

#include <algorithm>

namespace baton::stream {
namespace {

const uchar* bytesOf(const QByteArray& jpeg) {
    return reinterpret_cast<const uchar*>(jpeg.constData());
}

quint32 blend(quint32 one, quint32 other) {
    return (one & other) + (((one ^ other) & 0xfefefefe) >> 1);
}

void doubleRow(const quint32* upper, const quint32* lower, quint32* row, int width) {
    quint32 left = blend(upper[0], lower[0]);
    for (int x = 0; x < width; x += 2) {
        const int next = std::min(x + 2, width - 1) / 2;
        const quint32 right = blend(upper[next], lower[next]);
        row[x] = left;
        if (x + 1 < width)
            row[x + 1] = blend(left, right);
        left = right;
    }
}

} // namespace

JpegDecoder::JpegDecoder() : handle_(tjInitDecompress(), tjDestroy) {}

QSize JpegDecoder::sizeOf(const QByteArray& jpeg) const {
    QSize size(0, 0);
    int subsampling = 0;
    int colourSpace = 0;
    const int result = tjDecompressHeader3(handle_.get(), bytesOf(jpeg), jpeg.size(), &size.rwidth(),
                                           &size.rheight(), &subsampling, &colourSpace);
    return result == 0 ? size : QSize();
}

bool JpegDecoder::decode(const QByteArray& jpeg, QSize size, uchar* pixels, qsizetype bytesPerLine) const {
    constexpr int format = QSysInfo::ByteOrder == QSysInfo::LittleEndian ? TJPF_BGRA : TJPF_ARGB;
    const QSize own = sizeOf(jpeg);
    // With the first flag a block's pixels do not depend on its neighbours, so tiles join with no seam.
    return !own.isEmpty() && (own == size || protocol::halve(own) == size) &&
           tjDecompress2(handle_.get(), bytesOf(jpeg), jpeg.size(), pixels, size.width(),
                         static_cast<int>(bytesPerLine), size.height(), format,
                         TJFLAG_FASTUPSAMPLE | TJFLAG_LIMITSCANS) == 0;
}

bool JpegDecoder::paint(const protocol::Patch& patch, uchar* pixels, qsizetype bytesPerLine) const {
    constexpr qsizetype pixelBytes = sizeof(quint32);
    uchar* corner = pixels + patch.area.y() * bytesPerLine + patch.area.x() * pixelBytes;
    const bool halved = patch.format == protocol::PatchFormat::HalvedJpeg;
    const QSize size = halved ? protocol::halve(patch.area.size()) : patch.area.size();
    if (sizeOf(patch.data) != size)
        return false;
    if (!halved)
        return decode(patch.data, size, corner, bytesPerLine);

    const qsizetype width = size.width();
    std::vector<quint32> small(width * size.height());
    if (!decode(patch.data, size, reinterpret_cast<uchar*>(small.data()), width * pixelBytes))
        return false;
    for (int y = 0; y < patch.area.height(); ++y)
        doubleRow(&small[y / 2 * width], &small[std::min((y + 1) / 2, size.height() - 1) * width],
                  reinterpret_cast<quint32*>(corner + y * bytesPerLine), patch.area.width());
    return true;
}

} // namespace baton::stream
