#pragma once

#include "core/protocol/Input.h"

#include <QByteArray>
#include <QPointF>
#include <QRect>
#include <QSize>

#include <memory>
#include <optional>
#include <vector>

namespace baton::page {

/// Rows of 32-bit pixels with no padding, as in `QImage::Format_RGB32`, but with any value in the top byte.
using Pixels = std::vector<quint32>;

/// One live picture of a tab, and how its pixels lie on the page. It has either `jpeg` or `pixels`.
struct Picture {
    QByteArray jpeg;
    /// The source draws each later picture of this size into the same memory. So only its thread may read
    /// them, and it always finds the newest.
    std::shared_ptr<const Pixels> pixels;
    /// Outside this, `pixels` are as in the source's previous picture, if that had the same `pixels`.
    QRect damage;
    QSize size;
    /// In device-independent pixels.
    QSizeF pageSize;
    /// Pinch zoom, or the shrinking of a desktop page on a phone.
    double pageScale = 1;
    /// The browser's own zoom, as Ctrl and + set it.
    double zoom = 1;

    /// Device-independent pixels per CSS pixel.
    double cssScale() const { return pageScale * zoom; }

    /// The CSS point that an operator aimed at. Nothing if they were looking at a picture of another
    /// size, since the page has been laid out anew and the click would land on something else.
    std::optional<QPointF> locate(const protocol::Aim& aim) const {
        if (QSize(aim.width, aim.height) != size)
            return std::nullopt;
        return QPointF(aim.x, aim.y) * pageSize.width() / size.width() / cssScale();
    }
};

} // namespace baton::page
