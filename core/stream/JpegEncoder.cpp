#include "core/stream/JpegEncoder.h"

#include "core/errors/Error.h"

#include <QSysInfo>

#include <turbojpeg.h>

namespace baton::stream {

JpegEncoder::JpegEncoder() : handle_(tjInitCompress(), tjDestroy) {}

QByteArray JpegEncoder::encode(const uchar* pixels, QSize size, qsizetype bytesPerLine, int quality) const {
    constexpr int format = QSysInfo::ByteOrder == QSysInfo::LittleEndian ? TJPF_BGRX : TJPF_XRGB;
    uchar* bytes = nullptr;
    unsigned long length = 0;
    const int result = tjCompress2(handle_.get(), pixels, size.width(), static_cast<int>(bytesPerLine),
                                   size.height(), format, &bytes, &length, TJSAMP_420, quality, 0);
    const std::unique_ptr<uchar, void (*)(uchar*)> owner(bytes, tjFree);
    if (result != 0)
        throw Error(ErrorCode::Unavailable,
                    Message("A picture could not be encoded: %1.").arg(tjGetErrorStr2(handle_.get())));
    return {reinterpret_cast<const char*>(bytes), static_cast<qsizetype>(length)};
}

} // namespace baton::stream
