#pragma once

#include "core/page/Picture.h"
#include "core/stream/RectangleCoder.h"
#include "core/stream/TileCoder.h"

namespace baton::stream {

/// Makes the patches of one view, whose pictures may switch between JPEGs and raw pixels. After a switch,
/// what looks the same stays on the console until its exact form arrives, so the page is not blurred again.
class PictureCoder {
public:
    /// Without `takesRectangles`, raw pixels are first made into a JPEG of that quality.
    PictureCoder(bool takesRectangles, int jpegQuality)
        : takesRectangles_(takesRectangles), jpegQuality_(jpegQuality) {}

    /// Copies what is damaged. Only the thread of the picture's source may call this.
    void take(const page::Picture& picture);

    /// The patches come to about `budget` bytes. Throws if a JPEG is damaged, and is then of no more use.
    std::vector<protocol::Patch> update(qsizetype budget, Instant now);

    /// When `update` will next have a draft to replace. Nothing once the console shows the picture exactly.
    std::optional<Instant> nextSharpening() const;

private:
    std::vector<protocol::Patch> updateTiles(qsizetype budget, Instant now);
    std::vector<protocol::Patch> updateRectangles(QRect damage, qsizetype budget, Instant now);

    bool takesRectangles_;
    int jpegQuality_;
    /// Empty while the source gives JPEGs.
    Raster pixels_;
    QRect damage_;
    /// The newest JPEG, and the last one that went through `tiles_`.
    QByteArray jpeg_;
    QByteArray sentJpeg_;
    TileCoder tiles_;
    /// Set while it is in use, in place of `tiles_`.
    std::optional<RectangleCoder> rectangles_;
};

} // namespace baton::stream
