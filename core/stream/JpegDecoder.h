#pragma once

#include <QByteArray>
#include <QSize>

#include <memory>

namespace baton::stream {

/// libturbojpeg, for one thread.
class JpegDecoder {
public:
    JpegDecoder();

    /// Empty if the bytes are no JPEG.
    QSize sizeOf(const QByteArray& jpeg) const;

    /// Writes 32-bit pixels in the layout of `QImage::Format_RGB32`. False unless the JPEG is whole
    /// and has exactly that size.
    bool decode(const QByteArray& jpeg, QSize size, uchar* pixels, qsizetype bytesPerLine) const;

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

} // namespace baton::stream
