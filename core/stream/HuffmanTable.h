#pragma once

#include "core/stream/JpegBits.h"

#include <array>
#include <vector>

namespace baton::stream {

/// Tells the length of each coded coefficient of a JPEG. ITU-T T.81, annexes C and F, gives the coding.
class HuffmanTable {
public:
    struct Code {
        /// In bits, including the value that follows the code.
        quint16 length = 0;
        /// How many of a block's 64 coefficients it stands for.
        quint16 coefficients = 0;
        quint32 key = 0;

        /// The symbol times 65536, plus the value. It is the same whichever table coded them.
        quint32 meaningOf(quint32 bits) const { return bits ^ key; }
    };

    HuffmanTable() = default;
    /// Takes 16 counts, of the codes of each length, and then their symbols. Throws `std::invalid_argument`.
    explicit HuffmanTable(const QByteArray& definition);

    /// The code that the highest bits start with. Throws `std::invalid_argument` if there is none.
    const Code& find(quint64 window) const {
        const Code& code = short_[window >> (64 - shortBits)];
        if (code.length == 0) [[unlikely]]
            return findLong(window >> 48);
        return code;
    }

private:
    static constexpr int shortBits = 10;

    const Code& findLong(unsigned start) const;

    std::array<Code, 1 << shortBits> short_;
    /// The longer codes in order, each with the smallest 16-bit value that lies past it.
    std::vector<std::pair<unsigned, Code>> long_;
};

/// The definition of T.81's table K.3, which has a code for every difference.
QByteArray commonDcTable();

/// Codes a difference of less than 2048 by that table.
void putDc(BitWriter& writer, int difference);

} // namespace baton::stream
