#include "core/stream/JpegEncoder.h"

#include "core/base/Error.h"

#include <QSysInfo>

#include <turbojpeg.h>

namespace baton::stream {
namespace {

QByteArray adopt(uchar* bytes, unsigned long size) {
    QByteArray copy(reinterpret_cast<const char*>(bytes), bytes ? static_cast<qsizetype>(size) : 0);
    tjFree(bytes);
    return copy;
}

void check(int result, void* handle) {
    if (result != 0)
        throw Error(ErrorCode::Unavailable,
                    QString("A picture could not be encoded: %1.").arg(tjGetErrorStr2(handle)));
}

} // namespace

JpegEncoder::JpegEncoder() : handle_(tjInitTransform(), tjDestroy) {}

QByteArray JpegEncoder::encode(const uchar* pixels, QSize size, qsizetype bytesPerLine, int quality) const {
    constexpr int format = QSysInfo::ByteOrder == QSysInfo::LittleEndian ? TJPF_BGRX : TJPF_XRGB;
    uchar* bytes = nullptr;
    unsigned long length = 0;
    const int result = tjCompress2(handle_.get(), pixels, size.width(), static_cast<int>(bytesPerLine),
                                   size.height(), format, &bytes, &length, TJSAMP_420, quality, 0);
    const QByteArray jpeg = adopt(bytes, length);
    check(result, handle_.get());
    return jpeg;
}

std::vector<QByteArray> JpegEncoder::cut(const QByteArray& jpeg, const std::vector<QRect>& parts) const {
    if (parts.empty())
        return {};
    std::vector<tjtransform> cuts;
    cuts.reserve(parts.size());
    for (const QRect& part : parts)
        cuts.push_back({.r = {part.x(), part.y(), part.width(), part.height()},
                        .options = TJXOPT_CROP | TJXOPT_COPYNONE});
    std::vector<uchar*> bytes(parts.size());
    std::vector<unsigned long> lengths(parts.size());
    const int result =
        tjTransform(handle_.get(), reinterpret_cast<const uchar*>(jpeg.constData()), jpeg.size(),
                    static_cast<int>(cuts.size()), bytes.data(), lengths.data(), cuts.data(), 0);
    std::vector<QByteArray> pieces;
    pieces.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        pieces.push_back(adopt(bytes[i], lengths[i]));
    check(result, handle_.get());
    return pieces;
}

} // namespace baton::stream
