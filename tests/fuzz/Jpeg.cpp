// The input is a JPEG, and its length chooses the part to cut out.

#include "core/stream/JpegDecoder.h"
#include "core/stream/JpegScan.h"
#include "tests/fuzz/Fuzz.h"

using namespace baton::fuzz;
using namespace baton::stream;

namespace {

/// Empty if libjpeg-turbo refuses it.
std::vector<quint32> pixelsOf(const QByteArray& jpeg, QSize size) {
    std::vector<quint32> pixels(qsizetype{size.width()} * size.height());
    if (!JpegDecoder().decode(jpeg, size, reinterpret_cast<uchar*>(pixels.data()),
                              qsizetype{4} * size.width()))
        pixels.clear();
    return pixels;
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QByteArray jpeg = bytesOf(data, size);
    const auto scan = JpegScan::of(jpeg);
    if (!scan)
        return 0;
    const auto [width, height] = std::pair(scan->size().width(), scan->size().height());
    const int choice = static_cast<int>(size);
    const QRect area(QPoint(choice % width / 16 * 16, choice / 3 % height / 16 * 16),
                     QPoint(width - 1, height - 1));
    check(scan->bytesOf(area) <= jpeg.size(), "a part is no larger than the whole");
    check(scan->differenceFrom(*scan).isEmpty(), "a picture does not differ from itself");
    const QByteArray cut = scan->cut(area);
    const auto again = JpegScan::of(cut);
    check(again && again->size() == area.size(), "a part can be indexed in its turn");

    const std::vector<quint32> whole = pixelsOf(jpeg, scan->size());
    if (whole.empty())
        return 0;
    const std::vector<quint32> part = pixelsOf(cut, area.size());
    check(!part.empty(), "a part of a sound picture is sound");
    for (int y = 0; y < area.height(); ++y)
        for (int x = 0; x < area.width(); ++x)
            check(part[y * area.width() + x] == whole[(area.y() + y) * width + area.x() + x],
                  "a part has the pixels of the whole");
    return 0;
}
