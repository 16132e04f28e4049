#include "ui/live/FrameDecoder.h"

#include "core/base/Log.h"

namespace baton::ui {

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
        patch(frame);
        render();
        emit decoded(frame.view);
    });
}

void FrameDecoder::setViewport(const Viewport& viewport) {
    if (nextViewport_.put(viewport))
        QMetaObject::invokeMethod(&worker_, [this] { render(); });
}

void FrameDecoder::clear() {
    QMetaObject::invokeMethod(&worker_, [this] { canvas_ = {}; });
}

void FrameDecoder::patch(const protocol::Frame& frame) {
    QImage& image = canvas_.image;
    const bool replacesAll = frame.patches.size() == 1 && frame.patches.front().area.size() == frame.size;
    // Writing to an image that is still on screen would first copy it.
    if (image.size() != frame.size || (replacesAll && !image.isDetached()))
        image = QImage(frame.size, QImage::Format_RGB32);
    if (!replacesAll && (canvas_.size != frame.size || canvas_.view != frame.view))
        image.fill(Qt::white);
    canvas_.view = frame.view;
    canvas_.size = frame.size;
    canvas_.pageSize = frame.pageSize;

    for (const protocol::Patch& patch : frame.patches) {
        if (!jpeg_.paint(patch, image.bits(), image.bytesPerLine())) {
            log::warning("A picture could not be decoded");
            canvas_ = {};
            return;
        }
    }
}

void FrameDecoder::render() {
    viewport_ = nextViewport_.take().value_or(viewport_);
    if (canvas_.image.isNull())
        return;
    Rendered picture = canvas_;
    const QSize target = ViewMapping(viewport_, picture.size, picture.pageSize).devicePixels();
    // On a HiDPI screen, doubling each pixel keeps edges sharp where interpolating would blur them.
    const bool isMultiple =
        target.width() % picture.size.width() == 0 && target.height() % picture.size.height() == 0;
    picture.image = picture.image.scaled(target, Qt::IgnoreAspectRatio,
                                         isMultiple ? Qt::FastTransformation : Qt::SmoothTransformation);
    if (output_.put(std::move(picture)))
        QMetaObject::invokeMethod(this, [this] { emit rendered(*output_.take()); });
}

} // namespace baton::ui
