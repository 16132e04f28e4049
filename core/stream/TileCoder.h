#pragma once

#include "core/protocol/Frame.h"
#include "core/stream/Instant.h"
#include "core/stream/JpegScan.h"
#include "core/stream/TileGrid.h"

#include <optional>

namespace baton::stream {

/// Remembers what one console shows, and makes the patches that bring it to the page's JPEG. A change that
/// fits the budget is cut from that picture with no loss. A larger one goes as a draft, which is replaced
/// piece by piece wherever the page has come to rest.
class TileCoder {
public:
    /// The patches come to about `budget` bytes. A JPEG that `JpegScan` cannot index is sent whole. Throws if
    /// the JPEG is damaged.
    std::vector<protocol::Patch> update(const QByteArray& jpeg, qsizetype budget, Instant now);

    /// Starts afresh, with a console that shows something close to this JPEG in these tiles.
    void assumeDrafts(const QByteArray& jpeg, const std::vector<int>& tiles, Instant now);

    /// When `update` will next have a draft to replace. Nothing once the console shows the picture exactly.
    std::optional<Instant> nextSharpening() const;

private:
    struct Tile {
        /// A hash of the page's pixels in this tile.
        std::optional<quint64> hash;
        /// Set while the console has only a draft.
        std::optional<Instant> draftedAt;
    };

    std::vector<int> findChanges();
    double bytesOf(const std::vector<QRect>& areas) const;
    std::vector<int> restedDrafts(double budget, Instant now) const;
    std::vector<protocol::Patch> draft(const std::vector<QRect>& areas, double share, Instant now);
    void mark(const QRect& area, std::optional<Instant> draftedAt);

    TileGrid grid_;
    std::vector<Tile> tiles_;
    QByteArray jpeg_;
    std::optional<JpegScan> scan_;
};

} // namespace baton::stream
