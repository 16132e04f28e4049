#include "ui/live/FrameDecoder.h"

#include "core/base/Log.h"

#include <QPainter>

#include <cstring>

namespace baton::ui {
namespace {

/// Writing to an image that is still on screen would first copy it.
void makeWritable(QImage& image, QSize size) {
    if (image.size() != size || !image.isDetached())
        image = QImage(size, QImage::Format_RGB32);
}

QRect differingRows(const QImage& image, const QImage& other) {
    QRect rows = image.rect();
    const auto isSame = [&](int y) {
        return std::memcmp(image.constScanLine(y), other.constScanLine(y), image.bytesPerLine()) == 0;
    };
    while (!rows.isEmpty() && isSame(rows.top()))
        rows.setTop(rows.top() + 1);
    while (!rows.isEmpty() && isSame(rows.bottom()))
        rows.setBottom(rows.bottom() - 1);
    return rows;
}

} // namespace

FrameDecoder::FrameDecoder() {
    thread_.setObjectName("decoder");
    worker_.moveToThread(&thread_);
    thread_.start();
}

FrameDecoder::~FrameDecoder() {
    thread_.quit();
    thread_.wait();
}

void FrameDecoder::submit(const protocol::Frame& frame) {
    QMetaObject::invokeMethod(&worker_, [this, frame] {
        render(patch(frame));
        emit decoded(frame.view);
    });
}

void FrameDecoder::setViewport(const Viewport& viewport) {
    if (nextViewport_.put(viewport))
        QMetaObject::invokeMethod(&worker_, [this] { render(std::nullopt); });
}

void FrameDecoder::clear() {
    QMetaObject::invokeMethod(&worker_, [this] {
        canvas_ = {};
        lastCanvas_ = {};
        lastScaled_ = {};
    });
}

QRect FrameDecoder::patch(const protocol::Frame& frame) {
    QImage& image = canvas_.image;
    const bool replacesAll = frame.patches.size() == 1 && frame.patches.front().area.size() == frame.size;
    const bool continues = canvas_.size == frame.size && canvas_.view == frame.view;
    if (replacesAll || !continues) {
        image.swap(lastCanvas_);
        makeWritable(image, frame.size);
    }
    if (!replacesAll && !continues)
        image.fill(Qt::white);
    canvas_.view = frame.view;
    canvas_.size = frame.size;
    canvas_.pageSize = frame.pageSize;

    QRect changed;
    for (const protocol::Patch& patch : frame.patches) {
        changed |= patch.area;
        if (!jpeg_.paint(patch, image.bits(), image.bytesPerLine())) {
            log::warning("A picture could not be decoded");
            canvas_ = {};
            return {};
        }
    }
    return !continues ? image.rect() : replacesAll ? differingRows(image, lastCanvas_) : changed;
}

void FrameDecoder::render(std::optional<QRect> changed) {
    if (const auto next = nextViewport_.take()) {
        viewport_ = *next;
        changed.reset();
    }
    if (canvas_.image.isNull())
        return;
    Rendered picture = canvas_;
    const QSize target = ViewMapping(viewport_, picture.size, picture.pageSize).devicePixels();
    picture.changed = {{}, target};
    if (changed) {
        // Scaling blends each pixel with its neighbours.
        const QTransform scale = QTransform::fromScale(1.0 * target.width() / picture.size.width(),
                                                       1.0 * target.height() / picture.size.height());
        picture.changed &= scale.mapRect(changed->adjusted(-1, -1, 1, 1)).adjusted(-2, -2, 2, 2);
    }
    picture.image = scaledTo(target, picture.changed);
    picture.number = ++renders_;
    if (output_.put(std::move(picture)))
        QMetaObject::invokeMethod(this, [this] { emit rendered(*output_.take()); });
}

QImage FrameDecoder::scaledTo(QSize target, const QRect& changed) {
    const QImage& source = canvas_.image;
    // Averaging takes four times as long as interpolating, and looks better only below two thirds.
    if (target == source.size() || 3 * target.width() < 2 * source.width())
        return source.scaled(target, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);

    auto& [scaled, previous] = lastScaled_;
    scaled.swap(previous);
    makeWritable(scaled, target);
    const QRect rows(0, changed.y(), target.width(), changed.height());
    QPainter painter(&scaled);
    painter.setClipRegion(QRegion(scaled.rect()) - rows);
    painter.drawImage(0, 0, previous);
    painter.setClipRect(rows);
    // On a HiDPI screen, doubling each pixel keeps edges sharp where interpolating would blur them.
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          target.width() % source.width() != 0 || target.height() % source.height() != 0);
    painter.drawImage(scaled.rect(), source);
    painter.end();
    return scaled;
}

} // namespace baton::ui
