#include "core/stream/JpegDecoder.h"

#include <QSysInfo>

#include <turbojpeg.h>

namespace baton::stream {
namespace {

const uchar* bytesOf(const QByteArray& jpeg) {
    return reinterpret_cast<const uchar*>(jpeg.constData());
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
    return sizeOf(jpeg) == size &&
           tjDecompress2(handle_.get(), bytesOf(jpeg), jpeg.size(), pixels, size.width(),
                         static_cast<int>(bytesPerLine), size.height(), format, 0) == 0;
}

} // namespace baton::stream
