#pragma once

#include "core/stream/HuffmanTable.h"

#include <QByteArray>
#include <QSize>

namespace baton::stream {

/// What comes before the coded data of a JPEG of the kind that Chromium writes: baseline, with three
/// components in one scan and no restart markers. ITU-T T.81, annex B, gives the layout.
class JpegHeader {
public:
    struct Component {
        /// The component's number of blocks in each unit.
        int blocks = 0;
        HuffmanTable dc;
        HuffmanTable ac;
    };

    /// Throws `std::invalid_argument` for anything else.
    explicit JpegHeader(const QByteArray& jpeg);

    QSize size() const { return size_; }
    /// The pixels that are coded together, which T.81 calls a minimum coded unit.
    QSize unit() const { return unit_; }
    const std::array<Component, 3>& components() const { return components_; }
    /// Where the coded data starts.
    qsizetype length() const { return length_; }
    /// A hash of everything that decides which pixels a unit's coefficients stand for.
    std::size_t hash() const;

    /// The header for a part of the picture. Its DC table is that of `putDc`, since the picture's own may
    /// lack a difference that the part starts with.
    QByteArray forPart(QSize size) const;

private:
    void readFrame(const QByteArray& body);
    void readTables(QByteArray body);
    void readScan(const QByteArray& body);

    QSize size_;
    QSize unit_;
    std::array<Component, 3> components_;
    qsizetype length_ = 2;
    /// The segments, as they are, that say how coefficients become colours.
    QByteArray colours_;
    QByteArray frame_;
    QByteArray scan_;
    /// Two for DC, then two for AC.
    std::array<QByteArray, 4> tables_;
};

} // namespace baton::stream
