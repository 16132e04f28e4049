#pragma once

#include "core/stream/JpegBits.h"

#include <array>
#include <vector>

namespace baton::stream {

/// Tells the length of each coded coefficient of a JPEG. ITU-T T.81, annexes C and F, gives the coding.
class HuffmanTable {
public:
    struct Code {
        /// With the value that follows it.
        quint8 bits = 0;
        /// How many of a block's 64 coefficients it stands for.
        quint8 coefficients = 0;
        /// The value's share of the bits.
        quint16 mask = 0;
    };

    HuffmanTable() = default;
    /// Takes 16 counts, of the codes of each length, and then their symbols. Throws `std::invalid_argument`.
    explicit HuffmanTable(const QByteArray& definition);

    /// The code that the highest bits start with. Throws `std::invalid_argument` if there is none.
    Code find(quint64 window) const {
        const Code code = short_[window >> (64 - shortBits)];
        if (code.bits == 0) [[unlikely]]
            return findLong(window >> 48);
        return code;
    }

private:
    static constexpr int shortBits = 10;

    Code findLong(unsigned start) const;

    std::array<Code, 1 << shortBits> short_;
    /// In order, each with the least 16 bits that are past it.
    std::vector<std::pair<unsigned, Code>> long_;
};

/// The definition of T.81's table K.3, which has a code for every difference.
QByteArray commonDcTable();

/// Codes a difference of less than 2048 by that table.
void putDc(BitWriter& writer, int difference);

} // namespace baton::stream
