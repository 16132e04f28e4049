#include "core/stream/Lossless.h"

#include <libdeflate.h>

#include <array>
#include <new>
#include <optional>

namespace baton::stream {
namespace {

constexpr int deflateLevel = 4;
constexpr qsizetype mostColours = 256;
/// Of red, green and blue in a pixel.
constexpr std::array channelShifts{16, 8, 0};
constexpr qsizetype channels = channelShifts.size();

/// Numbers opaque colours in the order in which they come.
class ColourTable {
public:
    /// Nothing once there are too many.
    std::optional<uchar> numberOf(quint32 colour) {
        std::size_t slot = colour * 0x9e3779b1U >> (32 - slotBits);
        while (keys_[slot] != colour && keys_[slot] != 0)
            slot = (slot + 1) % keys_.size();
        if (keys_[slot] == 0) {
            if (std::ssize(colours_) == mostColours)
                return std::nullopt;
            keys_[slot] = colour;
            numbers_[slot] = static_cast<uchar>(colours_.size());
            colours_.push_back(colour);
        }
        return numbers_[slot];
    }

    const std::vector<quint32>& colours() const { return colours_; }

private:
    static constexpr int slotBits = 11;

    std::array<quint32, 1U << slotBits> keys_{};
    std::array<uchar, 1U << slotBits> numbers_{};
    std::vector<quint32> colours_;
};

/// Empty if the area has too many colours.
QByteArray packPalette(const Raster& picture, const QRect& area) {
    ColourTable table;
    QByteArray numbers(protocol::pixelCount(area.size()), Qt::Uninitialized);
    char* next = numbers.data();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const quint32* row = picture.at(area.x(), y);
        for (int x = 0; x < area.width(); ++x) {
            const auto number = table.numberOf(row[x]);
            if (!number)
                return {};
            *next++ = static_cast<char>(*number);
        }
    }
    // Channel by channel, so that a palette of greys is one run of bytes, repeated.
    QByteArray packed(1, static_cast<char>(table.colours().size() - 1));
    for (const int shift : channelShifts)
        for (const quint32 colour : table.colours())
            packed += static_cast<char>(colour >> shift);
    return packed + numbers;
}

QByteArray packRgb(const Raster& picture, const QRect& area) {
    QByteArray packed(channels * protocol::pixelCount(area.size()), Qt::Uninitialized);
    char* next = packed.data();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const quint32* row = picture.at(area.x(), y);
        quint32 left = 0;
        for (int x = 0; x < area.width(); ++x) {
            for (const int shift : channelShifts)
                *next++ = static_cast<char>((row[x] >> shift) - (left >> shift));
            left = row[x];
        }
    }
    return packed;
}

/// Empty if the data is damaged, or comes to more than `most` bytes.
QByteArray inflated(const QByteArray& data, qsizetype most) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    QByteArray packed(most, Qt::Uninitialized);
    std::size_t length = 0;
    if (!decompressor || libdeflate_deflate_decompress(decompressor.get(), data.constData(), data.size(),
                                                       packed.data(), most, &length) != LIBDEFLATE_SUCCESS)
        return {};
    packed.truncate(static_cast<qsizetype>(length));
    return packed;
}

bool paintPalette(const QByteArray& data, QSize size, quint32* corner, qsizetype width) {
    const qsizetype pixels = protocol::pixelCount(size);
    const QByteArray packed = inflated(data, 1 + channels * mostColours + pixels);
    if (packed.isEmpty())
        return false;
    const auto* next = reinterpret_cast<const uchar*>(packed.constData());
    std::vector<quint32> colours(*next++ + 1, opaque);
    if (packed.size() != 1 + channels * std::ssize(colours) + pixels)
        return false;
    for (const int shift : channelShifts)
        for (quint32& colour : colours)
            colour |= quint32{*next++} << shift;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x, ++next) {
            if (*next >= colours.size())
                return false;
            corner[y * width + x] = colours[*next];
        }
    }
    return true;
}

bool paintRgb(const QByteArray& data, QSize size, quint32* corner, qsizetype width) {
    const qsizetype length = channels * protocol::pixelCount(size);
    const QByteArray packed = inflated(data, length);
    if (packed.size() != length)
        return false;
    const auto* next = reinterpret_cast<const uchar*>(packed.constData());
    for (int y = 0; y < size.height(); ++y) {
        quint32 left = 0;
        for (int x = 0; x < size.width(); ++x) {
            quint32 pixel = opaque;
            for (const int shift : channelShifts)
                pixel |= (((left >> shift) + *next++) & 0xff) << shift;
            corner[y * width + x] = pixel;
            left = pixel;
        }
    }
    return true;
}

} // namespace

LosslessEncoder::LosslessEncoder()
    : compressor_(libdeflate_alloc_compressor(deflateLevel), libdeflate_free_compressor) {
    if (!compressor_)
        throw std::bad_alloc();
}

protocol::Patch LosslessEncoder::encode(const Raster& picture, const QRect& area) {
    protocol::Patch patch{.area = area, .format = protocol::PatchFormat::Palette};
    QByteArray packed = packPalette(picture, area);
    if (packed.isEmpty()) {
        packed = packRgb(picture, area);
        patch.format = protocol::PatchFormat::Rgb;
    }
    std::vector<char> room(libdeflate_deflate_compress_bound(compressor_.get(), packed.size()));
    const std::size_t length = libdeflate_deflate_compress(compressor_.get(), packed.constData(),
                                                           packed.size(), room.data(), room.size());
    patch.data = {room.data(), static_cast<qsizetype>(length)};
    return patch;
}

bool paintLossless(const protocol::Patch& patch, quint32* pixels, qsizetype width) {
    const auto paint = patch.format == protocol::PatchFormat::Palette ? paintPalette : paintRgb;
    return paint(patch.data, patch.area.size(), pixels + patch.area.y() * width + patch.area.x(), width);
}

} // namespace baton::stream
