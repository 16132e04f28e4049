#include "core/stream/TileCoder.h"

#include "core/stream/Draft.h"
#include "core/stream/Raster.h"

#include <algorithm>

namespace baton::stream {

std::vector<protocol::Patch> TileCoder::update(const QByteArray& jpeg, qsizetype budget, Instant now) {
    std::vector<protocol::Patch> patches;
    std::vector<int> exact;
    double room = budget;
    if (jpeg != jpeg_) {
        scan_ = JpegScan::of(jpeg);
        if (!scan_) {
            *this = {};
            return {{decodeJpeg(jpeg).rect(), jpeg}};
        }
        jpeg_ = jpeg;
        exact = findChanges();
        const std::vector<QRect> areas = grid_.cover(exact);
        const double bytes = bytesOf(areas);
        if (bytes > budget) {
            patches = draft(areas, budget / bytes, now);
            exact.clear();
        }
        // Some is always left, or one endless animation would keep the rest of the page blurred.
        room = std::max(room - bytes, room / 4);
    }
    for (const int tile : restedDrafts(room, now))
        exact.push_back(tile);
    std::ranges::sort(exact);

    for (const QRect& area : grid_.cover(exact)) {
        patches.push_back({area, area.size() == grid_.size() ? jpeg_ : scan_->cut(area)});
        mark(area, std::nullopt);
    }
    return patches;
}

void TileCoder::assumeDrafts(const QByteArray& jpeg, const std::vector<int>& tiles, Instant now) {
    *this = {};
    const auto scan = JpegScan::of(jpeg);
    if (!scan)
        return;
    grid_ = TileGrid(scan->size());
    tiles_.resize(grid_.count());
    for (const int tile : tiles)
        tiles_[tile] = {scan->hashOf(grid_.areaOf(tile)), now};
}

std::optional<Instant> TileCoder::nextSharpening() const {
    std::optional<Instant> first;
    for (const Tile& tile : tiles_)
        if (tile.draftedAt)
            first = std::min(first.value_or(Instant::max()), *tile.draftedAt + Draft::restTime);
    return first;
}

std::vector<int> TileCoder::findChanges() {
    if (scan_->size() != grid_.size()) {
        grid_ = TileGrid(scan_->size());
        tiles_.assign(grid_.count(), {});
    }
    std::vector<int> changed;
    for (int i = 0; i < grid_.count(); ++i) {
        if (const quint64 hash = scan_->hashOf(grid_.areaOf(i)); tiles_[i].hash != hash) {
            tiles_[i] = {.hash = hash};
            changed.push_back(i);
        }
    }
    return changed;
}

double TileCoder::bytesOf(const std::vector<QRect>& areas) const {
    double bytes = 0;
    for (const QRect& area : areas)
        bytes += scan_->bytesOf(area);
    return bytes;
}

std::vector<int> TileCoder::restedDrafts(double budget, Instant now) const {
    std::vector<int> rested;
    for (int i = 0; i < grid_.count() && budget > 0; ++i) {
        if (!tiles_[i].draftedAt || now < *tiles_[i].draftedAt + Draft::restTime)
            continue;
        rested.push_back(i);
        budget -= scan_->bytesOf(grid_.areaOf(i));
    }
    return rested;
}

std::vector<protocol::Patch> TileCoder::draft(const std::vector<QRect>& areas, double share, Instant now) {
    const Draft kind = Draft::within(share);
    const Raster source = decodeJpeg(jpeg_, kind.halved);
    std::vector<protocol::Patch> patches;
    for (const QRect& area : areas) {
        const QRect part = kind.halved ? QRect(area.topLeft() / 2, protocol::halve(area.size())) : area;
        patches.push_back({area, encodeJpeg(source, part, kind.quality), kind.format()});
        mark(area, now);
    }
    return patches;
}

void TileCoder::mark(const QRect& area, std::optional<Instant> draftedAt) {
    for (const int tile : grid_.tilesIn(area))
        tiles_[tile].draftedAt = draftedAt;
}

} // namespace baton::stream
