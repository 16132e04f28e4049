#pragma once

#include "core/protocol/Frame.h"

#include <memory>

namespace baton::stream {

/// libturbojpeg, for one thread.
class JpegDecoder {
public:
    JpegDecoder();

    /// Empty if the bytes are no JPEG.
    QSize sizeOf(const QByteArray& jpeg) const;

    /// Writes 32-bit pixels in the layout of `QImage::Format_RGB32`. False unless the JPEG is whole
    /// and has exactly that size, or twice that.
    bool decode(const QByteArray& jpeg, QSize size, uchar* pixels, qsizetype bytesPerLine) const;

    /// Writes a JPEG patch into the picture that starts at `pixels`.
    bool paint(const protocol::Patch& patch, uchar* pixels, qsizetype bytesPerLine) const;

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

} // namespace baton::stream
