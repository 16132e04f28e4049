#pragma once

#include <QRect>

#include <vector>

namespace baton::stream {

/// The tiles of a picture, numbered row by row. Their edges lie between the blocks of any JPEG.
class TileGrid {
public:
    static constexpr int side = 32;

    explicit TileGrid(QSize size = {0, 0})
        : size_(size), columns_((size.width() + side - 1) / side), rows_((size.height() + side - 1) / side) {}

    QSize size() const { return size_; }
    int count() const { return columns_ * rows_; }
    QRect areaOf(int tile) const { return inPixels({tile % columns_, tile / columns_, 1, 1}); }
    std::vector<int> tilesIn(const QRect& area) const;

    /// A few rectangles that hold all of these tiles, which must be in order. A rectangle includes other
    /// tiles where that costs less than another JPEG's header.
    std::vector<QRect> cover(const std::vector<int>& tiles) const;

private:
    QRect inPixels(const QRect& tiles) const {
        return QRect(tiles.topLeft() * side, tiles.size() * side) & QRect({}, size_);
    }

    QSize size_;
    int columns_;
    int rows_;
};

} // namespace baton::stream
