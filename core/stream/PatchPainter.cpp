#include "core/stream/PatchPainter.h"

#include "core/stream/Lossless.h"
#include "core/stream/Raster.h"

namespace baton::stream {

bool PatchPainter::paint(const protocol::Frame& frame, const protocol::Patch& patch, quint32* pixels) const {
    using enum protocol::PatchFormat;
    const qsizetype width = frame.size.width();
    switch (patch.format) {
    case Jpeg:
    case HalvedJpeg:
        return jpeg_.paint(patch, reinterpret_cast<uchar*>(pixels), width * qsizetype{sizeof(quint32)});
    case Palette:
    case Rgb: return paintLossless(patch, pixels, width);
    case Copy: copyWithin(pixels, width, patch.area, patch.from); return true;
    case Shared:
        if (frame.shared)
            copyOpaque(frame.shared.get(), pixels, width, patch.area);
        return frame.shared != nullptr;
    }
    return false;
}

} // namespace baton::stream
