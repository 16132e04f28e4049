#include "core/stream/ScrollSearch.h"

#include <map>
#include <optional>
#include <utility>

namespace baton::stream {
namespace {

/// Pixels are compared in pieces of a row, of this length.
constexpr int pieceLength = 32;
/// The area is divided into this many parts each way, and each part gives one landmark.
constexpr int landmarksPerSide = 8;
constexpr int fewestEdges = 4;
/// A piece that is found more often than this is part of a pattern, and tells nothing.
constexpr std::size_t mostMatches = 48;
constexpr std::size_t mostCopies = 256;

/// The start of a piece that has changed and has some detail. It starts in `part`, and ends by `right`.
std::optional<QPoint> findLandmark(const Raster& before, const Raster& after, const QRect& part, int right) {
    const int last = std::min(part.right(), right - pieceLength + 1);
    for (int y = part.top(); y <= part.bottom(); ++y) {
        const quint32* old = before.at(0, y);
        const quint32* row = after.at(0, y);
        if (samePixels(old + part.x(), row + part.x(), part.width()))
            continue;
        for (int x = part.left() + 1; x <= last; ++x) {
            if (row[x] == row[x - 1] || row[x] == old[x])
                continue;
            int edges = 0;
            for (int i = x; i < x + pieceLength; ++i)
                edges += row[i] != row[i - 1] ? 1 : 0;
            if (edges >= fewestEdges)
                return QPoint(x, y);
            x += pieceLength / 2;
        }
    }
    return std::nullopt;
}

/// The offsets from a landmark to the places in its column and its row where it was before.
std::vector<QPoint> findOrigins(const Raster& before, const Raster& after, const QRect& area,
                                QPoint landmark) {
    std::vector<QPoint> offsets;
    const quint32* piece = after.at(landmark.x(), landmark.y());
    const auto look = [&](int x, int y) {
        if (const quint32* old = before.at(x, y); *old == *piece && samePixels(old, piece, pieceLength))
            offsets.push_back(QPoint(x, y) - landmark);
    };
    for (int y = area.top(); y <= area.bottom(); ++y)
        look(landmark.x(), y);
    for (int x = area.left(); x + pieceLength - 1 <= area.right(); ++x)
        look(x, landmark.y());
    return offsets;
}

/// From where the content is now to where it was.
std::optional<QPoint> findOffset(const Raster& before, const Raster& after, const QRect& area) {
    const QSize partSize(std::max(pieceLength, area.width() / landmarksPerSide + 1),
                         area.height() / landmarksPerSide + 1);
    std::map<std::pair<int, int>, double> votes;
    for (int y = area.top(); y <= area.bottom(); y += partSize.height()) {
        for (int x = area.left(); x <= area.right(); x += partSize.width()) {
            const auto landmark = findLandmark(before, after, area & QRect({x, y}, partSize), area.right());
            if (!landmark)
                continue;
            if (const auto offsets = findOrigins(before, after, area, *landmark);
                offsets.size() <= mostMatches)
                for (const QPoint offset : offsets)
                    votes[{offset.x(), offset.y()}] += 1.0 / offsets.size();
        }
    }
    const auto winner = std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; });
    if (winner == votes.end())
        return std::nullopt;
    return QPoint(winner->first.first, winner->first.second);
}

/// What a copy would do to one piece.
enum class Effect : uchar { None, Mends, Spoils };

/// Has one value for each piece of `target`.
Plane<Effect> effectsOf(const Raster& before, const Raster& after, const QRect& target, QPoint offset) {
    Plane<Effect> effects({(target.width() + pieceLength - 1) / pieceLength, target.height()});
    Effect* next = effects.values.data();
    for (int y = target.top(); y <= target.bottom(); ++y) {
        for (int x = target.left(); x <= target.right(); x += pieceLength, ++next) {
            const int length = std::min(pieceLength, target.right() + 1 - x);
            const bool stayed = samePixels(after.at(x, y), before.at(x, y), length);
            if (stayed != samePixels(after.at(x, y), before.at(x + offset.x(), y + offset.y()), length))
                *next = stayed ? Effect::Spoils : Effect::Mends;
        }
    }
    return effects;
}

/// Grows a block of pieces from one that a copy mends, first down and then sideways, as far as it spoils
/// none.
QRect growBlock(const Plane<Effect>& effects, QPoint start) {
    int bottom = start.y();
    for (int y = bottom; y < effects.size.height() && *effects.at(start.x(), y) != Effect::Spoils; ++y)
        if (*effects.at(start.x(), y) == Effect::Mends)
            bottom = y;
    const auto lastColumn = [&](int step) {
        int last = start.x();
        for (int x = last + step; x >= 0 && x < effects.size.width(); x += step) {
            bool mends = false;
            for (int y = start.y(); y <= bottom; ++y) {
                if (*effects.at(x, y) == Effect::Spoils)
                    return last;
                mends = mends || *effects.at(x, y) == Effect::Mends;
            }
            if (mends)
                last = x;
        }
        return last;
    };
    return {QPoint(lastColumn(-1), start.y()), QPoint(lastColumn(1), bottom)};
}

} // namespace

std::vector<protocol::Patch> findScroll(const Raster& before, const Raster& after, const QRect& area) {
    const auto offset = findOffset(before, after, area);
    if (!offset)
        return {};
    const QRect target = area & after.rect().translated(-*offset);
    Plane<Effect> effects = effectsOf(before, after, target, *offset);

    std::vector<protocol::Patch> copies;
    for (int y = 0; y < effects.size.height(); ++y) {
        for (int x = 0; x < effects.size.width() && copies.size() < mostCopies; ++x) {
            if (*effects.at(x, y) != Effect::Mends)
                continue;
            const QRect block = growBlock(effects, {x, y});
            // This keeps later blocks out of it.
            effects.fill(block, Effect::Spoils);
            const QRect place = target & QRect(target.x() + block.x() * pieceLength, target.y() + block.y(),
                                               block.width() * pieceLength, block.height());
            if (block.size() != QSize(1, 1))
                copies.push_back({place, {}, protocol::PatchFormat::Copy, place.topLeft() + *offset});
        }
    }
    // No copy may overwrite the source of a later one.
    std::ranges::sort(copies, {}, [&offset](const protocol::Patch& copy) {
        return QPoint::dotProduct(copy.area.topLeft(), *offset);
    });
    return copies;
}

} // namespace baton::stream
