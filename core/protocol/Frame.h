#pragma once

#include <QByteArray>
#include <QRect>

#include <memory>
#include <optional>
#include <vector>

/// The binary messages of the console's WebSocket. docs/architecture.md gives the layouts.
namespace baton::protocol {

enum class PatchFormat : quint8 {
    Jpeg = 1,
    /// The JPEG has half the rectangle's width and height.
    HalvedJpeg,
    /// These two are lossless.
    Palette,
    Rgb,
    /// The pixels come from another place in the picture.
    Copy,
    /// The pixels are at the same place in the shared memory.
    Shared,
};

/// Replaces one rectangle of the picture.
struct Patch {
    QRect area;
    /// Empty for a copy and for shared pixels.
    QByteArray data;
    PatchFormat format = PatchFormat::Jpeg;
    /// The top left corner of a copy's source.
    QPoint from;

    bool isJpeg() const { return format <= PatchFormat::HalvedJpeg; }
    /// Its size on the wire.
    qsizetype bytes() const { return 13 + (format == PatchFormat::Copy ? 4 : data.size()); }
    bool operator==(const Patch&) const = default;
};

inline qsizetype pixelCount(QSize size) {
    return qsizetype{size.width()} * size.height();
}

inline QSize halve(QSize size) {
    return {(size.width() + 1) / 2, (size.height() + 1) / 2};
}

struct Frame {
    int view = 0;
    /// The whole picture, in its pixels.
    QSize size;
    /// The same, in the page's device-independent pixels.
    QSize pageSize;
    std::vector<Patch> patches;
    /// Not on the wire. A console's link points it at the shared memory, if it has that.
    std::shared_ptr<const quint32> shared;

    bool operator==(const Frame&) const = default;
};

QByteArray encodeFrame(const Frame& frame);

/// Throws unless the sizes are within limits and every patch lies inside the picture.
Frame decodeFrame(const QByteArray& message);

/// The shared memory has room for this many pixels of 32 bits. A larger picture goes as a JPEG.
inline constexpr qsizetype sharedPixels = qsizetype{4096} * 4096;

/// Tells a console where the shared memory is, before the welcome.
struct MemoryOffer {
    int process = 0;
    int descriptor = 0;
    QByteArray nonce;

    bool operator==(const MemoryOffer&) const = default;
};

QByteArray encodeOffer(const MemoryOffer& offer);

/// Nothing if the message is of another kind. Throws if it is damaged.
std::optional<MemoryOffer> decodeOffer(const QByteArray& message);

} // namespace baton::protocol
