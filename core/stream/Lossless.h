#pragma once

#include "core/stream/Raster.h"

#include <memory>

struct libdeflate_compressor;

namespace baton::stream {

/// Makes patches of the formats `Palette` and `Rgb`, for one thread at a time.
class LosslessEncoder {
public:
    LosslessEncoder();

    /// The pixels must be opaque.
    protocol::Patch encode(const Raster& picture, const QRect& area);

private:
    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
};

/// Writes such a patch into a picture of that width. False if its data is damaged.
bool paintLossless(const protocol::Patch& patch, quint32* pixels, qsizetype width);

} // namespace baton::stream
