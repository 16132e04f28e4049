#pragma once

#include "core/protocol/Input.h"

#include <QByteArray>
#include <QPointF>
#include <QSize>

#include <optional>

namespace baton::page {

/// One live picture of a tab, and how its pixels lie on the page.
struct Picture {
    QByteArray jpeg;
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
