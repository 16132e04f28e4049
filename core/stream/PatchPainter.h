#pragma once

#include "core/stream/JpegDecoder.h"

namespace baton::stream {

/// Draws patches of any format, for one thread at a time.
class PatchPainter {
public:
    /// `pixels` are a picture of the frame's size, with no padding. The frame must have passed `decodeFrame`.
    /// False if the patch is damaged, and only its own area may then have changed.
    bool paint(const protocol::Frame& frame, const protocol::Patch& patch, quint32* pixels) const;

private:
    JpegDecoder jpeg_;
};

} // namespace baton::stream
