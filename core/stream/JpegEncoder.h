#pragma once

#include <QByteArray>
#include <QSize>

#include <memory>

namespace baton::stream {

/// Makes JPEGs with libturbojpeg, for one thread. It throws if that fails.
class JpegEncoder {
public:
    JpegEncoder();

    /// Takes pixels as `JpegDecoder` writes them.
    QByteArray encode(const uchar* pixels, QSize size, qsizetype bytesPerLine, int quality) const;

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

} // namespace baton::stream
