#include "core/stream/TileCoder.h"

#include "core/errors/Error.h"
#include "core/stream/JpegDecoder.h"
#include "core/stream/JpegEncoder.h"

#include <algorithm>
#include <array>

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

struct Pixels {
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

    QSize size;
    QByteArray bytes;
};

} // namespace

std::vector<protocol::Patch> TileCoder::update(const QByteArray& jpeg, qsizetype budget, Instant now) {
    std::vector<protocol::Patch> patches;
    std::vector<int> exact;
    double room = budget;
    if (jpeg != jpeg_) {
        scan_ = JpegScan::of(jpeg);
        if (!scan_) {
            *this = {};
            return {{QRect({}, Pixels(jpeg, false).size), jpeg}};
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

std::optional<Instant> TileCoder::nextSharpening() const {
    std::optional<Instant> first;
    for (const Tile& tile : tiles_)
        if (tile.draftedAt)
            first = std::min(first.value_or(Instant::max()), *tile.draftedAt + restTime);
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
        if (!tiles_[i].draftedAt || now < *tiles_[i].draftedAt + restTime)
            continue;
        rested.push_back(i);
        budget -= scan_->bytesOf(grid_.areaOf(i));
    }
    return rested;
}

std::vector<protocol::Patch> TileCoder::draft(const std::vector<QRect>& areas, double share, Instant now) {
    const Draft kind =
        *std::ranges::find_if(drafts, [share](const Draft& each) { return each.share <= share; });
    const Pixels source(jpeg_, kind.halved);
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
