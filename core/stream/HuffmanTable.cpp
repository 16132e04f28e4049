#include "core/stream/HuffmanTable.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace baton::stream {

HuffmanTable::HuffmanTable(const QByteArray& definition) {
    constexpr int sixteenZeros = 0xf0;
    qsizetype next = 16;
    unsigned start = 0;
    for (int length = 1; length <= 16 && next < definition.size(); ++length) {
        for (int left = static_cast<uchar>(definition[length - 1]); left > 0; --left) {
            const unsigned end = start + (1U << (16 - length));
            if (end > 1U << 16 || next == definition.size())
                throw std::invalid_argument("too many codes");
            const int symbol = static_cast<uchar>(definition[next++]);
            const int valueBits = symbol % 16;
            const bool endsBlock = valueBits == 0 && symbol != sixteenZeros;
            const Code code{static_cast<quint16>(length + valueBits),
                            static_cast<quint16>(endsBlock ? 64 : symbol / 16 + 1),
                            (start >> (16 - length) << valueBits) ^ (symbol << 16)};
            if (length <= shortBits)
                std::fill_n(&short_[start >> (16 - shortBits)], 1 << (shortBits - length), code);
            else
                long_.emplace_back(end, code);
            start = end;
        }
    }
}

const HuffmanTable::Code& HuffmanTable::findLong(unsigned start) const {
    for (const auto& [end, code] : long_)
        if (start < end)
            return code;
    throw std::invalid_argument("no such code");
}

QByteArray commonDcTable() {
    return QByteArray::fromHex("00 01 05 01 01 01 01 01 01 00 00 00 00 00 00 00"
                               "00 01 02 03 04 05 06 07 08 09 0a 0b");
}

void putDc(BitWriter& writer, int difference) {
    const unsigned bits = std::bit_width(static_cast<unsigned>(std::abs(difference)));
    if (bits == 0)
        writer.put(0, 2);
    else if (bits <= 5)
        writer.put(bits + 1, 3);
    else
        writer.put((1U << (bits - 2)) - 2, bits - 2);
    writer.put(difference < 0 ? difference + (1 << bits) - 1 : difference, bits);
}

} // namespace baton::stream
