#pragma once

#include <QByteArray>
#include <QtEndian>

#include <string>
#include <utility>

namespace baton::stream {

/// Reads bits, the highest first. It checks no bound, and reads up to 16 bytes ahead.
class BitReader {
public:
    BitReader(const QByteArray& bytes, qsizetype position)
        : start_(bytes.constData()), next_(start_ + position / 8) {
        if (fill(); position % 8 != 0)
            take(position % 8);
    }

    /// At least the highest 24 bits are the next ones.
    quint64 peek() const { return window_; }

    /// `count` is from 1 to 32.
    quint32 take(unsigned count) {
        fill();
        count_ -= count;
        return std::exchange(window_, window_ << count) >> (64 - count);
    }

    qsizetype position() const { return 8 * (next_ - start_) - count_; }

private:
    void fill() {
        window_ |= qFromBigEndian<quint64>(next_) >> count_;
        next_ += 7 - count_ / 8;
        count_ |= 56;
    }

    const char* start_;
    const char* next_;
    quint64 window_ = 0;
    unsigned count_ = 0;
};

/// Writes the coded data of a JPEG, in which a zero follows each byte that would look like a marker.
class BitWriter {
public:
    /// `count` is at most 32.
    void put(quint32 bits, unsigned count) {
        window_ = window_ << count | bits;
        for (count_ += count; count_ >= 8; count_ -= 8) {
            bytes_.push_back(static_cast<char>(window_ >> (count_ - 8)));
            if (bytes_.back() == '\xff')
                bytes_.push_back(0);
        }
    }

    /// Fills the last byte with ones.
    QByteArray finish() {
        put(0x7f, 7);
        return QByteArray::fromStdString(bytes_);
    }

private:
    std::string bytes_;
    quint64 window_ = 0;
    unsigned count_ = 0;
};

} // namespace baton::stream
