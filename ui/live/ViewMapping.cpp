#include "ui/live/ViewMapping.h"

#include <algorithm>
#include <cmath>

namespace baton::ui {

ViewMapping::ViewMapping(const Viewport& viewport, QSize pictureSize, QSize pageSize, QPoint scroll)
    : pictureSize_(pictureSize), pixelRatio_(viewport.pixelRatio) {
    const QSizeF room = QSizeF(viewport.size.shrunkBy({margin, margin, margin, margin})) * pixelRatio_;
    double scale = pageSize.width() * pixelRatio_ / pictureSize.width();
    // A difference that comes only from rounding is not worth resampling the picture.
    if (std::abs(scale - 1) * pictureSize.width() <= 2)
        scale = 1;
    if (viewport.zoom == Zoom::Fitted)
        scale = std::min({scale, room.width() / pictureSize.width(), room.height() / pictureSize.height()});
    devicePixels_ = (QSizeF(pictureSize) * scale).toSize().expandedTo({1, 1});

    const auto start = [this](double space, int length, int scrolled) {
        const double offset = length <= space ? (space - length) / 2 : -scrolled * pixelRatio_;
        return std::round(margin * pixelRatio_ + offset) / pixelRatio_;
    };
    area_ = {QPointF(start(room.width(), devicePixels_.width(), scroll.x()),
                     start(room.height(), devicePixels_.height(), scroll.y())),
             QSizeF(devicePixels_) / pixelRatio_};
}

protocol::Aim ViewMapping::aimAt(QPointF position) const {
    const QPointF pixel = (position - area_.topLeft()) * pixelRatio_ + QPointF(0.5, 0.5);
    return {pixel.x() * pictureSize_.width() / devicePixels_.width(),
            pixel.y() * pictureSize_.height() / devicePixels_.height(), pictureSize_.width(),
            pictureSize_.height()};
}

} // namespace baton::ui
