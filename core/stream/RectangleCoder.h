#pragma once

#include "core/stream/Instant.h"
#include "core/stream/Lossless.h"
#include "core/stream/TileGrid.h"

#include <optional>

namespace baton::stream {

/// Remembers what one console shows, and makes the patches that bring it to the page's raw pixels. What has
/// scrolled is copied, and other changes go with no loss as far as the budget allows. The rest goes as a
/// draft, which is replaced wherever the page has come to rest.
///
/// Each `page` must be opaque, and have the size that the coder was made for.
class RectangleCoder {
public:
    explicit RectangleCoder(QSize size);

    /// The console shows something close to the page in these tiles.
    void assumeDrafts(const Raster& page, const std::vector<int>& tiles, Instant now);

    /// Outside `damage`, the page must be as it was at the last call. The patches come to about `budget`
    /// bytes.
    std::vector<protocol::Patch> update(const Raster& page, const QRect& damage, qsizetype budget,
                                        Instant now);

    /// When `update` will next have a draft to replace. Nothing once the console shows the page exactly.
    std::optional<Instant> nextSharpening() const { return nextSharpening_; }
    /// The pixels that the console has, exactly or as a draft. They are 0 where it has none yet.
    const Raster& sent() const { return sent_; }

private:
    /// Gives the boxes that differ afterwards.
    std::vector<QRect> copyScrolled(const Raster& page, const QRect& damage);
    void sendChanges(const Raster& page, std::vector<QRect> boxes, qsizetype budget, Instant now);
    std::vector<protocol::Patch> draft(const Raster& page, const std::vector<QRect>& boxes, qsizetype budget);
    void sharpen(const Raster& page, qsizetype budget, Instant now);
    /// Adds a patch to the frame, and notes what it does to the console's picture.
    void add(const Raster& page, protocol::Patch patch, Instant now);
    bool hasDraft(int tile) const;

    TileGrid grid_;
    Raster sent_;
    /// Not 0 where the console has only a draft. It is kept by pixel, because a copy can move it any
    /// distance.
    Plane<uchar> isDraft_;
    /// When each tile was last sent a draft.
    std::vector<Instant> draftedAt_;
    bool mayHaveDrafts_ = false;
    std::optional<Instant> nextSharpening_;
    /// The bytes for each pixel that the last draft would have taken at quality 80. It starts as for text.
    double draftCost_ = 0.2;
    LosslessEncoder lossless_;
    /// The frame that `update` is making, and its size.
    std::vector<protocol::Patch> patches_;
    qsizetype spent_ = 0;
};

} // namespace baton::stream
