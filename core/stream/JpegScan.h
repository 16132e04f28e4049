#pragma once

#include "core/stream/JpegHeader.h"

#include <QRect>

#include <optional>

namespace baton::stream {

/// An index of a JPEG's coded data. Chromium sends the whole page for every change, and this finds and cuts
/// out what has changed in under half the time that decoding takes. The bytes themselves cannot be compared,
/// because Chromium fits its Huffman tables to each picture.
///
/// An area must lie inside the picture. Its corners are at multiples of 16, or at the picture's edge.
class JpegScan {
public:
    /// Nothing if the JPEG is damaged, or is of a kind that `JpegHeader` does not read.
    static std::optional<JpegScan> of(const QByteArray& jpeg);

    QSize size() const { return header_.size(); }
    /// Areas with the same hash have the same pixels.
    quint64 hashOf(const QRect& area) const;
    qsizetype bytesOf(const QRect& area) const;
    /// One area around every pixel that differs. It is empty if none does.
    QRect differenceFrom(const JpegScan& other) const;
    /// A JPEG that decodes to the pixels that the area has in the whole.
    QByteArray cut(const QRect& area) const;

private:
    /// The last DC coefficient of each component. The next is coded as its difference from that.
    using Levels = std::array<int, 3>;
    struct Unit {
        quint64 hash = 0;
        qsizetype startBit = 0;
        Levels levelsBefore{};
    };

    explicit JpegScan(const QByteArray& jpeg);

    template <class OnDc, class OnAc>
    void readUnit(BitReader& reader, Levels& levels, OnDc onDc, OnAc onAc) const;
    /// The same area, counted in units.
    QRect unitsIn(const QRect& area) const;
    const Unit& unitAt(int column, int row) const { return units_[row * grid_.width() + column]; }

    JpegHeader header_;
    QByteArray data_;
    QSize grid_;
    /// Row by row, and one more that marks the end.
    std::vector<Unit> units_;
};

} // namespace baton::stream
