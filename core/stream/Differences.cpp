#include "core/stream/Differences.h"

#include "core/stream/TileGrid.h"

#include <cstdlib>

namespace baton::stream {
namespace {

/// In pixels. Sending this many that have not changed costs about as much as another patch.
constexpr qsizetype joiningAllowance = 2048;
/// In levels of brightness, of which there are 256.
constexpr int largestJpegError = 64;

QRect differenceIn(const Raster& one, const Raster& other, const QRect& cell) {
    // These start inside out, and only the pixels beyond them need a closer look.
    int left = cell.right();
    int right = cell.left();
    int top = -1;
    int bottom = -1;
    for (int y = cell.top(); y <= cell.bottom(); ++y) {
        const quint32* ours = one.at(0, y);
        const quint32* theirs = other.at(0, y);
        if (samePixels(ours + cell.x(), theirs + cell.x(), cell.width()))
            continue;
        int x = cell.left();
        while (x < left && ours[x] == theirs[x])
            ++x;
        left = x;
        x = cell.right();
        while (x > right && ours[x] == theirs[x])
            --x;
        right = x;
        top = top < 0 ? y : top;
        bottom = y;
    }
    return top < 0 ? QRect() : QRect(QPoint(left, top), QPoint(right, bottom));
}

void addDifferencesInBand(const Raster& one, const Raster& other, const QRect& band,
                          std::vector<QRect>& boxes) {
    // The area of the parts that the last box was joined from.
    qsizetype joined = 0;
    for (int x = band.left(); x <= band.right(); x += TileGrid::side) {
        const QRect part = differenceIn(one, other, band & QRect(x, band.y(), TileGrid::side, band.height()));
        if (part.isEmpty())
            continue;
        const qsizetype own = protocol::pixelCount(part.size());
        if (joined > 0 &&
            protocol::pixelCount((boxes.back() | part).size()) <= 2 * (joined + own) + joiningAllowance) {
            boxes.back() |= part;
            joined += own;
        } else {
            boxes.push_back(part);
            joined = own;
        }
    }
}

int brightnessOf(quint32 pixel) {
    return static_cast<int>(77 * (pixel >> 16 & 0xff) + 150 * (pixel >> 8 & 0xff) + 29 * (pixel & 0xff)) /
           256;
}

bool looksAlike(const Raster& one, const Raster& other, const QRect& area) {
    for (int y = area.top(); y <= area.bottom(); ++y)
        for (int x = area.left(); x <= area.right(); ++x)
            if (std::abs(brightnessOf(*one.at(x, y)) - brightnessOf(*other.at(x, y))) > largestJpegError)
                return false;
    return true;
}

} // namespace

std::vector<QRect> findDifferences(const Raster& one, const Raster& other, const QRect& area) {
    std::vector<QRect> boxes;
    for (int y = area.top(); y <= area.bottom();) {
        // A band starts at a row that differs, so that a line of text is not cut in two.
        if (samePixels(one.at(area.x(), y), other.at(area.x(), y), area.width())) {
            ++y;
            continue;
        }
        addDifferencesInBand(one, other, area & QRect(area.x(), y, area.width(), TileGrid::side), boxes);
        y += TileGrid::side;
    }
    return boxes;
}

std::vector<int> findAlikeTiles(const Raster& one, const Raster& other) {
    const TileGrid grid(one.size);
    std::vector<int> tiles;
    for (int tile = 0; tile < grid.count(); ++tile)
        if (looksAlike(one, other, grid.areaOf(tile)))
            tiles.push_back(tile);
    return tiles;
}

} // namespace baton::stream
