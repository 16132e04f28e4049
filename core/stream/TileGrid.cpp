#include "core/stream/TileGrid.h"

#include <algorithm>
#include <numeric>

namespace baton::stream {
namespace {

constexpr std::size_t mostRectangles = 48;

int sizeOf(const QRect& box) {
    return box.width() * box.height();
}

bool isWorthJoining(const QRect& one, const QRect& other) {
    return sizeOf(one | other) <= sizeOf(one) + sizeOf(other) + 4 + sizeOf(other) / 2;
}

} // namespace

std::vector<int> TileGrid::tilesIn(const QRect& area) const {
    std::vector<int> tiles;
    for (int row = area.top() / side; row <= area.bottom() / side; ++row)
        for (int column = area.left() / side; column <= area.right() / side; ++column)
            tiles.push_back(row * columns_ + column);
    return tiles;
}

std::vector<QRect> TileGrid::cover(const std::vector<int>& tiles) const {
    std::vector<QRect> runs;
    for (const int tile : tiles) {
        const QRect one(tile % columns_, tile / columns_, 1, 1);
        if (!runs.empty() && runs.back().y() == one.y() && isWorthJoining(runs.back(), one))
            runs.back() |= one;
        else
            runs.push_back(one);
    }

    std::vector<QRect> boxes;
    for (const QRect& run : runs) {
        const auto near =
            std::ranges::find_if(boxes, [&](const QRect& box) { return isWorthJoining(box, run); });
        if (near != boxes.end())
            *near |= run;
        else if (boxes.size() < mostRectangles)
            boxes.push_back(run);
        else
            return {inPixels(std::accumulate(runs.begin(), runs.end(), QRect(), std::bit_or()))};
    }
    for (QRect& box : boxes)
        box = inPixels(box);
    return boxes;
}

} // namespace baton::stream
