#pragma once

#include <QByteArray>
#include <QRect>

#include <memory>
#include <vector>

namespace baton::stream {

/// Makes JPEGs with libturbojpeg, for one thread. It throws if that fails.
class JpegEncoder {
public:
    JpegEncoder();

    /// Takes pixels as `JpegDecoder` writes them.
    QByteArray encode(const uchar* pixels, QSize size, qsizetype bytesPerLine, int quality) const;

    /// Cuts parts out with no loss: each decodes to the pixels that it has in the whole. Their corners must
    /// lie on the JPEG's grid of blocks.
    std::vector<QByteArray> cut(const QByteArray& jpeg, const std::vector<QRect>& parts) const;

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

} // namespace baton::stream
