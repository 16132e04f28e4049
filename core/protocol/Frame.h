#pragma once

#include <QByteArray>
#include <QRect>

#include <vector>

namespace baton::protocol {

/// A JPEG that replaces one rectangle of the picture.
struct Patch {
    QRect area;
    QByteArray jpeg;
    /// The JPEG has half the rectangle's width and height.
    bool halved = false;

    bool operator==(const Patch&) const = default;
};

inline QSize halve(QSize size) {
    return {(size.width() + 1) / 2, (size.height() + 1) / 2};
}

/// The binary message of the console's WebSocket. docs/architecture.md gives the layout.
struct Frame {
    int view = 0;
    /// The whole picture, in its pixels.
    QSize size;
    /// The same, in the page's device-independent pixels.
    QSize pageSize;
    std::vector<Patch> patches;

    bool operator==(const Frame&) const = default;
};

QByteArray encodeFrame(const Frame& frame);

/// Throws unless the sizes are within limits and every patch lies inside the picture.
Frame decodeFrame(const QByteArray& message);

} // namespace baton::protocol
