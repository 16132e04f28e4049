#pragma once

#include "core/stream/Raster.h"

/// Compares two pictures of the same size.
namespace baton::stream {

/// Tight boxes around the pixels of `area` that differ. They do not overlap, and none is higher than a tile.
std::vector<QRect> findDifferences(const Raster& one, const Raster& other, const QRect& area);

/// The tiles that differ by no more than a JPEG does from its original.
std::vector<int> findAlikeTiles(const Raster& one, const Raster& other);

} // namespace baton::stream
