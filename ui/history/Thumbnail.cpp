#include "ui/history/Thumbnail.h"

#include "ui/theme/Colours.h"
#include "ui/widgets/BoxLayout.h"

#include <QDialog>
#include <QPainter>

namespace baton::ui {

Thumbnail::Thumbnail() {
    setAccessibleName(tr("Picture of the page"));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(this, &QAbstractButton::clicked, this, &Thumbnail::enlarge);
}

void Thumbnail::setImage(const QImage& image) {
    image_ = image;
    update();
}

void Thumbnail::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Stage));
    if (!image_.isNull()) {
        QImage fitted =
            image_.scaled(size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(devicePixelRatioF());
        const QSizeF room = size() - fitted.deviceIndependentSize();
        painter.drawImage(QPointF(room.width() / 2, room.height() / 2), fitted);
    }
    if (hasFocus()) {
        painter.setPen(QPen(colour(Colour::Accent), 6));
        painter.drawRect(rect());
    }
}

void Thumbnail::enlarge() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(accessibleName());
    auto* large = new Thumbnail;
    large->setImage(image_);
    disconnect(large, &QAbstractButton::clicked, large, &Thumbnail::enlarge);
    connect(large, &QAbstractButton::clicked, dialog, &QDialog::reject);
    layOut(dialog, Qt::Vertical, {}, 0, {large});
    dialog->resize(image_.size().boundedTo(window()->size()));
    dialog->open();
}

} // namespace baton::ui
