#pragma once

#include "core/protocol/Input.h"

#include <QRectF>

namespace baton::ui {

enum class Zoom { Fitted, ActualSize };

/// The area in which a picture is shown.
struct Viewport {
    /// In Qt's logical pixels.
    QSize size;
    double pixelRatio = 1;
    Zoom zoom = Zoom::Fitted;

    bool operator==(const Viewport&) const = default;
};

/// Where a picture lies in a viewport. Its edges fall on whole device pixels, so it is painted without
/// further scaling, and it is never larger than the page would be in a local browser.
class ViewMapping {
public:
    /// Room for the frame around the picture.
    static constexpr int margin = 4;

    ViewMapping(const Viewport& viewport, QSize pictureSize, QSize pageSize, QPoint scroll = {});

    QSize devicePixels() const { return devicePixels_; }
    /// In the viewport's logical pixels.
    QRectF area() const { return area_; }
    /// The middle of the device pixel under `position`. It may lie outside the picture, as in a drag.
    protocol::Aim aimAt(QPointF position) const;

private:
    QSize pictureSize_;
    double pixelRatio_;
    QSize devicePixels_;
    QRectF area_;
};

} // namespace baton::ui
