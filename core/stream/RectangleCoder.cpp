#include "core/stream/RectangleCoder.h"

#include "core/stream/Differences.h"
#include "core/stream/Draft.h"
#include "core/stream/ScrollSearch.h"

#include <functional>
#include <numeric>
#include <utility>

namespace baton::stream {
namespace {

using protocol::Patch;

/// However fast the link is, deflating more than this would hold up the next frame.
constexpr qsizetype largestFrame = qsizetype{256} * 1024;
/// In pixels. A smaller change is not worth a search for what has scrolled.
constexpr qsizetype smallestScroll = 8192;
/// Two parts of a page may move at once, such as a list and a carousel.
constexpr int mostMovements = 2;

qsizetype pixelsInAll(const std::vector<QRect>& boxes) {
    qsizetype pixels = 0;
    for (const QRect& box : boxes)
        pixels += protocol::pixelCount(box.size());
    return pixels;
}

QRect boundsOf(const std::vector<QRect>& boxes) {
    return std::accumulate(boxes.begin(), boxes.end(), QRect(), std::bit_or());
}

/// Fewer and larger areas, because each JPEG has a long header.
std::vector<QRect> joinForJpeg(const TileGrid& grid, const std::vector<QRect>& boxes) {
    std::vector<int> tiles;
    for (const QRect& box : boxes)
        std::ranges::copy(grid.tilesIn(box), std::back_inserter(tiles));
    std::ranges::sort(tiles);
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    std::vector<QRect> areas = grid.cover(tiles);
    for (QRect& area : areas) {
        QRect tight;
        for (const QRect& box : boxes)
            tight |= box & area;
        area = tight;
    }
    return areas;
}

Patch draftOf(const Raster& page, const QRect& area, const Draft& kind) {
    if (!kind.halved)
        return {area, encodeJpeg(page, area, kind.quality), kind.format()};
    const Raster small = halved(page, area);
    return {area, encodeJpeg(small, small.rect(), kind.quality), kind.format()};
}

} // namespace

RectangleCoder::RectangleCoder(QSize size)
    : grid_(size), sent_(size), isDraft_(size), draftedAt_(grid_.count()) {}

void RectangleCoder::assumeDrafts(const Raster& page, const std::vector<int>& tiles, Instant now) {
    for (const int tile : tiles)
        add(page, {grid_.areaOf(tile)}, now);
    patches_.clear();
}

std::vector<Patch> RectangleCoder::update(const Raster& page, const QRect& damage, qsizetype budget,
                                          Instant now) {
    spent_ = 0;
    budget = std::min(budget, largestFrame);
    sendChanges(page, copyScrolled(page, damage), budget, now);
    // Some is always left, or one endless animation would keep the rest of the page blurred.
    if (mayHaveDrafts_)
        sharpen(page, std::max(budget - spent_, budget / 4), now);
    return std::exchange(patches_, {});
}

std::vector<QRect> RectangleCoder::copyScrolled(const Raster& page, const QRect& damage) {
    std::vector<QRect> boxes = findDifferences(sent_, page, damage);
    for (int round = 0; round < mostMovements && pixelsInAll(boxes) >= smallestScroll; ++round) {
        const QRect bounds = boundsOf(boxes);
        const std::vector<Patch> copies = findScroll(sent_, page, bounds);
        if (copies.empty())
            break;
        for (const Patch& copy : copies)
            add(page, copy, {});
        boxes = findDifferences(sent_, page, bounds);
    }
    return boxes;
}

void RectangleCoder::sendChanges(const Raster& page, std::vector<QRect> boxes, qsizetype budget,
                                 Instant now) {
    std::ranges::sort(boxes, {}, [](const QRect& box) { return protocol::pixelCount(box.size()); });
    std::vector<Patch> exact;
    qsizetype bytes = 0;
    while (exact.size() < boxes.size() && bytes <= budget)
        bytes += exact.emplace_back(lossless_.encode(page, boxes[exact.size()])).bytes();
    if (bytes > budget) {
        // The smallest changes stay exact, such as a letter that is typed beside a video.
        for (; bytes > budget / 8; exact.pop_back())
            bytes -= exact.back().bytes();
        boxes.erase(boxes.begin(), boxes.begin() + std::ssize(exact));
        for (Patch& patch : draft(page, boxes, budget - bytes))
            add(page, std::move(patch), now);
    }
    for (Patch& patch : exact)
        add(page, std::move(patch), now);
}

std::vector<Patch> RectangleCoder::draft(const Raster& page, const std::vector<QRect>& boxes,
                                         qsizetype budget) {
    const std::vector<QRect> areas = joinForJpeg(grid_, boxes);
    const double pixels = pixelsInAll(areas);
    std::vector<Patch> patches;
    // The cost of the last draft is only a guess at that of this one.
    for (int attempt = 0; attempt < 2; ++attempt) {
        const Draft kind = Draft::within(budget / (draftCost_ * pixels));
        patches.clear();
        double bytes = 0;
        for (const QRect& area : areas)
            bytes += patches.emplace_back(draftOf(page, area, kind)).bytes();
        draftCost_ = bytes / kind.share / pixels;
        if (bytes <= 1.25 * budget)
            break;
    }
    return patches;
}

void RectangleCoder::sharpen(const Raster& page, qsizetype budget, Instant now) {
    std::vector<QRect> runs;
    std::optional<Instant> next;
    for (int tile = 0; tile < grid_.count(); ++tile) {
        if (!hasDraft(tile))
            continue;
        const QRect area = grid_.areaOf(tile);
        if (const Instant restedAt = draftedAt_[tile] + Draft::restTime; now < restedAt)
            next = std::min(next.value_or(restedAt), restedAt);
        else if (!runs.empty() && runs.back().topRight() + QPoint(1, 0) == area.topLeft())
            runs.back() |= area;
        else
            runs.push_back(area);
    }

    for (const QRect& run : runs) {
        Patch patch = lossless_.encode(page, run);
        if (patch.bytes() > budget) {
            // The start of the run uses up what is left.
            const qsizetype tiles = run.width() * budget / patch.bytes() / TileGrid::side + 1;
            const QRect start = run & QRect(run.x(), run.y(), tiles * TileGrid::side, run.height());
            add(page, lossless_.encode(page, start), now);
            next = now;
            break;
        }
        budget -= patch.bytes();
        add(page, std::move(patch), now);
    }
    nextSharpening_ = next;
    mayHaveDrafts_ = next.has_value();
}

void RectangleCoder::add(const Raster& page, Patch patch, Instant now) {
    const int width = page.size.width();
    if (patch.format == protocol::PatchFormat::Copy) {
        copyWithin(sent_.values.data(), width, patch.area, patch.from);
        copyWithin(isDraft_.values.data(), width, patch.area, patch.from);
    } else {
        copyOpaque(page.values.data(), sent_.values.data(), width, patch.area);
        isDraft_.fill(patch.area, patch.isJpeg() ? 1 : 0);
    }
    if (patch.isJpeg()) {
        mayHaveDrafts_ = true;
        for (const int tile : grid_.tilesIn(patch.area))
            draftedAt_[tile] = now;
    }
    spent_ += patch.bytes();
    patches_.push_back(std::move(patch));
}

bool RectangleCoder::hasDraft(int tile) const {
    const QRect area = grid_.areaOf(tile);
    for (int y = area.top(); y <= area.bottom(); ++y)
        if (std::memchr(isDraft_.at(area.x(), y), 1, area.width()))
            return true;
    return false;
}

} // namespace baton::stream
