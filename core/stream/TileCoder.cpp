#include "core/stream/TileCoder.h"

#include "core/base/Error.h"
#include "core/stream/JpegDecoder.h"
#include "core/stream/JpegEncoder.h"

#include <QHashFunctions>

#include <algorithm>
#include <array>
#include <cstring>

namespace baton::stream {
namespace {

constexpr qsizetype pixelBytes = 4;

struct Draft {
    /// Its size beside that of the exact picture, for a page of text at quality 80.
    double share;
    int quality;
    bool halved;
};
constexpr std::array<Draft, 6> drafts{{{0.65, 50, false},
                                       {0.45, 25, false},
                                       {0.27, 70, true},
                                       {0.18, 45, true},
                                       {0.12, 22, true},
                                       {0, 10, true}}};

} // namespace

struct TileCoder::Pixels {
    Pixels(const QByteArray& jpeg, bool halved) {
        const JpegDecoder decoder;
        size = decoder.sizeOf(jpeg);
        if (halved)
            size = protocol::halve(size);
        bytes.resize(size.isEmpty() ? 0 : stride() * size.height());
        if (bytes.isEmpty() || !decoder.decode(jpeg, size, reinterpret_cast<uchar*>(bytes.data()), stride()))
            throw Error(ErrorCode::BrowserUnreachable, "The browser sent a damaged picture.");
    }

    qsizetype stride() const { return pixelBytes * size.width(); }
    const uchar* at(int x, int y) const {
        return reinterpret_cast<const uchar*>(bytes.constData()) + y * stride() + x * pixelBytes;
    }

    std::size_t hashOf(const QRect& area) const {
        std::array<uchar, pixelBytes * TileGrid::side * TileGrid::side> tile;
        const qsizetype width = pixelBytes * area.width();
        for (int y = 0; y < area.height(); ++y)
            std::memcpy(&tile[y * width], at(area.x(), area.y() + y), width);
        return qHashBits(tile.data(), width * area.height(), QHashSeed::globalSeed());
    }

    /// What a JPEG spends on an area grows with its edges, which are sampled along every fourth row.
    double weightOf(const QRect& area) const {
        int edges = 0;
        for (int y = area.top(); y <= area.bottom(); y += 4)
            for (const uchar* each = at(area.left(), y) + 1; each + pixelBytes < at(area.right() + 1, y);
                 each += pixelBytes)
                edges += std::min(std::abs(each[0] - each[pixelBytes]), 32);
        return 250 + edges;
    }

    QSize size;
    QByteArray bytes;
};

std::vector<protocol::Patch> TileCoder::update(const QByteArray& jpeg, qsizetype budget, Instant now) {
    std::vector<protocol::Patch> patches;
    std::vector<int> exact;
    double room = budget;
    if (jpeg != jpeg_) {
        const Pixels pixels(jpeg, false);
        jpeg_ = jpeg;
        exact = findChanges(pixels);
        const std::vector<QRect> areas = grid_.cover(exact);
        const double bytes = bytesOf(areas);
        if (bytes > budget) {
            patches = draft(pixels, areas, budget / bytes, now);
            exact.clear();
        }
        // Some is always left, or one endless animation would keep the rest of the page blurred.
        room = std::max(room - bytes, room / 4);
    }
    for (const int tile : restedDrafts(room, now))
        exact.push_back(tile);
    std::ranges::sort(exact);

    const std::vector<QRect> areas = grid_.cover(exact);
    const bool isWhole = areas == std::vector{QRect({}, grid_.size())};
    const std::vector<QByteArray> pieces = isWhole ? std::vector{jpeg_} : JpegEncoder().cut(jpeg_, areas);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        patches.push_back({areas[i], pieces[i]});
        mark(areas[i], std::nullopt);
    }
    return patches;
}

std::optional<Instant> TileCoder::nextSharpening() const {
    std::optional<Instant> first;
    for (const Tile& tile : tiles_)
        if (tile.draftedAt)
            first = std::min(first.value_or(Instant::max()), *tile.draftedAt + restTime);
    return first;
}

std::vector<int> TileCoder::findChanges(const Pixels& pixels) {
    if (pixels.size != grid_.size()) {
        grid_ = TileGrid(pixels.size);
        tiles_.assign(grid_.count(), {});
    }
    std::vector<int> changed;
    double weight = 0;
    for (int i = 0; i < grid_.count(); ++i) {
        Tile& tile = tiles_[i];
        const std::size_t hash = pixels.hashOf(grid_.areaOf(i));
        if (tile.hash != hash) {
            tile = {.hash = hash, .weight = pixels.weightOf(grid_.areaOf(i))};
            changed.push_back(i);
        }
        weight += tile.weight;
    }
    bytesPerWeight_ = jpeg_.size() / weight;
    return changed;
}

double TileCoder::bytesOf(const std::vector<QRect>& areas) const {
    double weight = 0;
    for (const QRect& area : areas)
        for (const int tile : grid_.tilesIn(area))
            weight += tiles_[tile].weight;
    return weight * bytesPerWeight_;
}

std::vector<int> TileCoder::restedDrafts(double budget, Instant now) const {
    std::vector<int> rested;
    for (int i = 0; i < grid_.count() && budget > 0; ++i) {
        if (!tiles_[i].draftedAt || now < *tiles_[i].draftedAt + restTime)
            continue;
        rested.push_back(i);
        budget -= tiles_[i].weight * bytesPerWeight_;
    }
    return rested;
}

std::vector<protocol::Patch> TileCoder::draft(const Pixels& pixels, const std::vector<QRect>& areas,
                                              double share, Instant now) {
    const Draft kind =
        *std::ranges::find_if(drafts, [share](const Draft& each) { return each.share <= share; });
    const Pixels source = kind.halved ? Pixels(jpeg_, true) : Pixels(pixels);
    const JpegEncoder encoder;
    std::vector<protocol::Patch> patches;
    for (const QRect& area : areas) {
        const QRect part = kind.halved ? QRect(area.topLeft() / 2, protocol::halve(area.size())) : area;
        patches.push_back(
            {area, encoder.encode(source.at(part.x(), part.y()), part.size(), source.stride(), kind.quality),
             kind.halved});
        mark(area, now);
    }
    return patches;
}

void TileCoder::mark(const QRect& area, std::optional<Instant> draftedAt) {
    for (const int tile : grid_.tilesIn(area))
        tiles_[tile].draftedAt = draftedAt;
}

} // namespace baton::stream
