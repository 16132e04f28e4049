#include "core/stream/JpegHeader.h"

#include "core/types/Limits.h"

#include <QHashFunctions>

#include <stdexcept>

namespace baton::stream {
namespace {

enum Marker : uchar {
    BaselineFrame = 0xc0,
    HuffmanTables = 0xc4,
    Scan = 0xda,
    QuantizationTables = 0xdb,
    Jfif = 0xe0,
    Adobe = 0xee,
};

/// Where a frame's segment has them.
constexpr int heightAt = 1;
constexpr int widthAt = 3;
constexpr int componentsAt = 5;

void require(bool holds) {
    if (!holds)
        throw std::invalid_argument("not a baseline JPEG");
}

int byteAt(const QByteArray& bytes, qsizetype place) {
    require(place < bytes.size());
    return static_cast<uchar>(bytes[place]);
}

int wordAt(const QByteArray& bytes, qsizetype place) {
    return byteAt(bytes, place) << 8 | byteAt(bytes, place + 1);
}

QByteArray segment(int marker, const QByteArray& body) {
    QByteArray start(4, '\xff');
    start[1] = static_cast<char>(marker);
    qToBigEndian<quint16>(body.size() + 2, start.data() + 2);
    return start + body;
}

} // namespace

JpegHeader::JpegHeader(const QByteArray& jpeg) {
    require(jpeg.startsWith("\xff\xd8"));
    while (scan_.isEmpty()) {
        const int marker = byteAt(jpeg, length_ + 1);
        const int length = wordAt(jpeg, length_ + 2);
        require(jpeg[length_] == '\xff' && length >= 2 && length_ + 2 + length <= jpeg.size());
        const QByteArray body = jpeg.sliced(length_ + 4, length - 2);
        length_ += 2 + length;
        if (marker == BaselineFrame)
            readFrame(body);
        else if (marker == HuffmanTables)
            readTables(body);
        else if (marker == Scan)
            readScan(body);
        else if (marker == QuantizationTables || marker == Jfif || marker == Adobe)
            colours_ += segment(marker, body);
        else // Others from here on are notes and profiles, which the decoder passes over too.
            require(marker > Jfif);
        // Each part repeats them.
        require(colours_.size() <= 1024);
    }
}

std::size_t JpegHeader::hash() const {
    return qHashMulti(QHashSeed::globalSeed(), colours_, frame_);
}

QByteArray JpegHeader::forPart(QSize size) const {
    QByteArray frame = frame_;
    qToBigEndian<quint16>(size.height(), frame.data() + heightAt);
    qToBigEndian<quint16>(size.width(), frame.data() + widthAt);
    const QByteArray tables = '\0' + commonDcTable() + tables_[2] + tables_[3];
    return "\xff\xd8" + colours_ + segment(BaselineFrame, frame) + segment(HuffmanTables, tables) +
           segment(Scan, scan_);
}

void JpegHeader::readFrame(const QByteArray& body) {
    size_ = {wordAt(body, widthAt), wordAt(body, heightAt)};
    require(body.size() == 15 && body[0] == 8 && body[componentsAt] == 3 && !size_.isEmpty() &&
            std::max(size_.width(), size_.height()) <= limits::pictureSide && frame_.isEmpty());
    for (int i = 0; i < 3; ++i) {
        const int sampling = byteAt(body, componentsAt + 2 + 3 * i);
        const QSize blocks(sampling / 16, sampling % 16);
        require(!blocks.isEmpty() && std::max(blocks.width(), blocks.height()) <= 2);
        components_[i].blocks = blocks.width() * blocks.height();
        unit_ = unit_.expandedTo(8 * blocks);
    }
    frame_ = body;
}

void JpegHeader::readTables(QByteArray body) {
    while (!body.isEmpty()) {
        const int name = byteAt(body, 0);
        int length = 17;
        for (int bits = 1; bits <= 16; ++bits)
            length += byteAt(body, bits);
        require((name & ~0x11) == 0 && length <= std::min<qsizetype>(body.size(), 17 + 256));
        tables_[name / 16 * 2 + name % 16] = body.first(length);
        body.remove(0, length);
    }
}

void JpegHeader::readScan(const QByteArray& body) {
    // It ends with the range of coefficients, which is all of them.
    require(!frame_.isEmpty() && body.size() == 10 && body[0] == 3 && body.endsWith({"\0\x3f\0", 3}));
    scan_ = body;
    for (int i = 0; i < 3; ++i) {
        const int names = byteAt(body, 2 + 2 * i);
        require(body[1 + 2 * i] == frame_.at(componentsAt + 1 + 3 * i) && (names & ~0x11) == 0);
        components_[i].dc = HuffmanTable(tables_[names / 16].mid(1));
        components_[i].ac = HuffmanTable(tables_[2 + names % 16].mid(1));
        scan_[2 + 2 * i] = static_cast<char>(names % 16);
    }
}

} // namespace baton::stream
