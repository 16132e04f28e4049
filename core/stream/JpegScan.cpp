#include "core/stream/JpegScan.h"

#include <bit>
#include <stdexcept>

namespace baton::stream {
namespace {

/// More than any one unit can read, so that the end of the data is checked only between units.
constexpr qsizetype padding = 4096;

quint64 mix(quint64 hash, quint64 value) {
    return (std::rotl(hash, 23) ^ value) * 0x9e3779b97f4a7c15;
}

/// A DC code's symbol is the number of its value's bits. The lower half of the values stands for those below
/// zero.
int differenceIn(quint32 meaning) {
    const int most = (1 << (meaning >> 16 & 15)) - 1;
    const int value = static_cast<int>(meaning) & most;
    return value > most / 2 ? value : value - most;
}

/// Takes out the zero after each 0xff, and pads the end.
QByteArray codedData(const QByteArray& jpeg, qsizetype start) {
    QByteArray data;
    data.reserve(jpeg.size() - start + padding);
    for (;;) {
        const qsizetype mark = jpeg.indexOf('\xff', start);
        const QByteArrayView rest = QByteArrayView(jpeg).sliced(mark < 0 ? jpeg.size() : mark + 1);
        if (rest.startsWith('\xd9'))
            return std::move(data.append(jpeg.constData() + start, mark - start).append(padding, '\0'));
        if (!rest.startsWith('\0'))
            throw std::invalid_argument("no end of image");
        data.append(jpeg.constData() + start, mark + 1 - start);
        start = mark + 2;
    }
}

} // namespace

template <class OnDc, class OnAc>
void JpegScan::readUnit(BitReader& reader, Levels& levels, OnDc onDc, OnAc onAc) const {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const JpegHeader::Component& component = header_.components()[i];
        for (int block = 0; block < component.blocks; ++block) {
            const HuffmanTable::Code& dc = component.dc.find(reader.peek());
            levels[i] += differenceIn(dc.meaningOf(reader.take(dc.length)));
            if (levels[i] < -1024 || levels[i] >= 1024)
                throw std::invalid_argument("a level of more than 8 bits");
            onDc(i, levels[i]);
            for (int coefficient = 1; coefficient < 64;) {
                const HuffmanTable::Code& ac = component.ac.find(reader.peek());
                onAc(ac, reader.take(ac.length));
                coefficient += ac.coefficients;
            }
        }
    }
}

std::optional<JpegScan> JpegScan::of(const QByteArray& jpeg) {
    try {
        return JpegScan(jpeg);
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

JpegScan::JpegScan(const QByteArray& jpeg)
    : header_(jpeg), data_(codedData(jpeg, header_.length())), grid_(unitsIn({{}, size()}).size()) {
    const qsizetype endBit = 8 * (data_.size() - padding);
    const quint64 seed = header_.hash();
    const int count = grid_.width() * grid_.height();
    units_.reserve(count + 1);
    BitReader reader(data_, 0);
    Levels levels{};
    for (int i = 0; i < count; ++i) {
        Unit& unit = units_.emplace_back(Unit{.startBit = reader.position(), .levelsBefore = levels});
        quint64 hash = seed;
        readUnit(
            reader, levels, [&hash](std::size_t /*component*/, int level) { hash = mix(hash, level); },
            [&hash](const HuffmanTable::Code& code, quint32 bits) {
                hash = mix(hash, code.meaningOf(bits));
            });
        unit.hash = hash;
        if (reader.position() > endBit)
            throw std::invalid_argument("too little data");
    }
    units_.push_back({.startBit = reader.position()});
}

quint64 JpegScan::hashOf(const QRect& area) const {
    const QRect units = unitsIn(area);
    quint64 hash = 0;
    for (int row = units.top(); row <= units.bottom(); ++row)
        for (int column = units.left(); column <= units.right(); ++column)
            hash = mix(hash, unitAt(column, row).hash);
    return hash;
}

qsizetype JpegScan::bytesOf(const QRect& area) const {
    const QRect units = unitsIn(area);
    qsizetype bits = 0;
    for (int row = units.top(); row <= units.bottom(); ++row)
        bits += unitAt(units.right() + 1, row).startBit - unitAt(units.left(), row).startBit;
    return (bits + 7) / 8;
}

QRect JpegScan::differenceFrom(const JpegScan& other) const {
    const QRect all({}, size());
    if (header_.hash() != other.header_.hash() || grid_ != other.grid_)
        return all;
    const QSize unit = header_.unit();
    QRect area;
    for (int row = 0; row < grid_.height(); ++row)
        for (int column = 0; column < grid_.width(); ++column)
            if (unitAt(column, row).hash != other.unitAt(column, row).hash)
                area |= QRect({column * unit.width(), row * unit.height()}, unit);
    return area & all;
}

QByteArray JpegScan::cut(const QRect& area) const {
    const QRect units = unitsIn(area);
    BitWriter writer;
    Levels written{};
    for (int row = units.top(); row <= units.bottom(); ++row) {
        const Unit& first = unitAt(units.left(), row);
        BitReader reader(data_, first.startBit);
        Levels levels = first.levelsBefore;
        for (int column = units.left(); column <= units.right(); ++column)
            readUnit(
                reader, levels,
                [&](std::size_t component, int level) {
                    putDc(writer, level - std::exchange(written[component], level));
                },
                [&writer](const HuffmanTable::Code& code, quint32 bits) { writer.put(bits, code.length); });
    }
    return header_.forPart(area.size()) + writer.finish() + "\xff\xd9";
}

QRect JpegScan::unitsIn(const QRect& area) const {
    const QSize unit = header_.unit();
    return {QPoint(area.left() / unit.width(), area.top() / unit.height()),
            QPoint(area.right() / unit.width(), area.bottom() / unit.height())};
}

} // namespace baton::stream
