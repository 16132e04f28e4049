#pragma once

#include "core/stream/Raster.h"

namespace baton::stream {

/// Looks in `area` for content that has moved up, down or sideways between two pictures of the same size.
/// Gives the copies for the most common movement, in the order in which to make them. They go around what has
/// stayed in place, such as a fixed header, but may include other pixels that still need to be sent.
std::vector<protocol::Patch> findScroll(const Raster& before, const Raster& after, const QRect& area);

} // namespace baton::stream
