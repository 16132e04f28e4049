#pragma once

#include "core/protocol/Frame.h"

#include <QRect>

#include <algorithm>
#include <cstring>
#include <vector>

/// Work on rows of pixels that have no padding. An area must lie inside the picture.
namespace baton::stream {

inline constexpr quint32 opaque = 0xff000000;

/// A value for each pixel of a picture, zero at first.
template <class T>
struct Plane {
    Plane() = default;
    explicit Plane(QSize extent) : size(extent), values(protocol::pixelCount(extent)) {}

    QRect rect() const { return {{}, size}; }
    T* at(int x, int y) { return values.data() + qsizetype{y} * size.width() + x; }
    const T* at(int x, int y) const { return values.data() + qsizetype{y} * size.width() + x; }

    void fill(const QRect& area, T value) {
        for (int y = area.top(); y <= area.bottom(); ++y)
            std::fill_n(at(area.x(), y), area.width(), value);
    }

    QSize size{0, 0};
    std::vector<T> values;
};

/// Pixels as in `QImage::Format_RGB32`.
using Raster = Plane<quint32>;

inline bool samePixels(const quint32* one, const quint32* other, int count) {
    return std::memcmp(one, other, count * sizeof(quint32)) == 0;
}

/// Fills `area` from another place in the same picture. The two may overlap.
template <class T>
void copyWithin(T* values, qsizetype width, const QRect& area, QPoint from) {
    for (int i = 0; i < area.height(); ++i) {
        const int row = from.y() < area.y() ? area.height() - 1 - i : i;
        std::memmove(values + (area.y() + row) * width + area.x(),
                     values + (from.y() + row) * width + from.x(), area.width() * sizeof(T));
    }
}

/// Copies an area between two pictures of that width, and sets the top byte of each pixel.
void copyOpaque(const quint32* from, quint32* to, qsizetype width, const QRect& area);

/// Each pixel is the mean of four.
Raster halved(const Raster& picture, const QRect& area);

QByteArray encodeJpeg(const Raster& picture, const QRect& area, int quality);

/// Half the size if `halve` is set. Throws if the JPEG is damaged.
Raster decodeJpeg(const QByteArray& jpeg, bool halve = false);

} // namespace baton::stream
