#pragma once

#include "core/stream/JpegDecoder.h"

#include <QRect>

#include <vector>

namespace baton::stream {

/// Pixels as the JPEG coders take them, white at first.
struct Bitmap {
    explicit Bitmap(QSize extent = {0, 0})
        : size(extent), pixels(qsizetype{extent.width()} * extent.height(), 0xffffffff) {}

    /// Black, if libjpeg-turbo refuses it.
    static Bitmap of(const QByteArray& jpeg, QSize size) {
        Bitmap bitmap(size);
        if (!JpegDecoder().decode(jpeg, size, bitmap.bytes(), bitmap.stride()))
            std::ranges::fill(bitmap.pixels, 0);
        return bitmap;
    }

    uchar* bytes() { return reinterpret_cast<uchar*>(pixels.data()); }
    qsizetype stride() const { return qsizetype{4} * size.width(); }
    QRect rect() const { return {{}, size}; }

    /// `colourIn` is asked for each pixel, and is told its row.
    void fill(const QRect& area, auto&& colourIn) {
        const QRect inside = area & rect();
        for (int y = inside.top(); y <= inside.bottom(); ++y)
            for (int x = inside.left(); x <= inside.right(); ++x)
                pixels[y * size.width() + x] = colourIn(y);
    }

    std::vector<quint32> within(const QRect& area) const {
        std::vector<quint32> part;
        for (int y = area.top(); y <= area.bottom(); ++y)
            for (int x = area.left(); x <= area.right(); ++x)
                part.push_back(pixels[y * size.width() + x]);
        return part;
    }

    QSize size;
    std::vector<quint32> pixels;
};

} // namespace baton::stream
