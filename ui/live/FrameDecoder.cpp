#include "ui/live/FrameDecoder.h"

#include "core/platform/Log.h"

#include <QPainter>

namespace baton::ui {
namespace {

/// In pixels.
constexpr qsizetype largestQuickChange = qsizetype{256} * 256;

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
    const auto draw = [this, frame] {
        render(patch(frame));
        emit decoded(frame.view);
    };
    if (jobs_ == 0 && isQuick(frame))
        draw();
    else
        post(draw);
}

void FrameDecoder::setViewport(const Viewport& viewport) {
    if (nextViewport_.put(viewport))
        post([this] { render(std::nullopt); });
}

void FrameDecoder::clear() {
    post([this] {
        canvas_ = {};
        scan_.reset();
        buffers_ = {};
    });
}

void FrameDecoder::post(const std::function<void()>& job) {
    ++jobs_;
    QMetaObject::invokeMethod(&worker_, [this, job] {
        job();
        --jobs_;
    });
}

bool FrameDecoder::isQuick(const protocol::Frame& frame) const {
    // With no buffer, the whole picture is scaled for each change.
    if (buffers_[0].image.isNull() || canvas_.view != frame.view || canvas_.size != frame.size ||
        std::ranges::any_of(frame.patches, &protocol::Patch::isJpeg))
        return false;
    QRect changed;
    for (const protocol::Patch& patch : frame.patches)
        changed |= patch.area;
    return protocol::pixelCount(changed.size()) <= largestQuickChange;
}

QRect FrameDecoder::patch(const protocol::Frame& frame) {
    QRect changed;
    if (canvas_.size != frame.size || canvas_.view != frame.view) {
        canvas_ = {.view = frame.view, .image = QImage(frame.size, QImage::Format_RGB32), .size = frame.size};
        canvas_.image.fill(Qt::white);
        scan_.reset();
        changed = canvas_.image.rect();
    }
    canvas_.pageSize = frame.pageSize;
    for (const protocol::Patch& patch : frame.patches) {
        const protocol::Patch part = narrow(patch);
        changed |= part.area;
        auto* pixels = reinterpret_cast<quint32*>(canvas_.image.bits());
        if (!pixels || (!part.area.isEmpty() && !painter_.paint(frame, part, pixels))) {
            log::warning("A picture could not be decoded");
            canvas_ = {};
            return {};
        }
    }
    return changed;
}

protocol::Patch FrameDecoder::narrow(const protocol::Patch& patch) {
    const auto before = std::exchange(scan_, std::nullopt);
    if (patch.area.size() != canvas_.size || patch.format != protocol::PatchFormat::Jpeg)
        return patch;
    if (unindexed_ > 0) {
        --unindexed_;
        return patch;
    }
    scan_ = stream::JpegScan::of(patch.data);
    if (!before || !scan_ || scan_->size() != canvas_.size)
        return patch;
    const QRect area = scan_->differenceFrom(*before);
    // Cutting a part out takes about as long as decoding it.
    if (area.isEmpty() || 2 * scan_->bytesOf(area) < patch.data.size()) {
        largeChanges_ = 0;
        return {area, area.isEmpty() ? QByteArray() : scan_->cut(area)};
    }
    // The page is scrolling, or the like, and an index of each picture would only slow it down.
    unindexed_ = std::min(largeChanges_++, 4) * 4;
    return patch;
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
    if (3 * target.width() < 2 * source.width()) {
        buffers_ = {};
        return source.scaled(target, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }

    std::swap(buffers_[0], buffers_[1]);
    for (Buffer& buffer : buffers_) {
        if (buffer.image.size() != target)
            buffer = {};
        buffer.stale |= QRect(0, changed.y(), target.width(), changed.height());
    }
    auto& [scaled, stale] = buffers_[0];
    // Writing to an image that is still on screen would first copy it.
    if (!scaled.isDetached()) {
        scaled = QImage(target, QImage::Format_RGB32);
        stale = scaled.rect();
    }
    QPainter painter(&scaled);
    painter.setClipRect(std::exchange(stale, {}));
    // On a HiDPI screen, doubling each pixel keeps edges sharp where interpolating would blur them.
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          target.width() % source.width() != 0 || target.height() % source.height() != 0);
    painter.drawImage(scaled.rect(), source);
    painter.end();
    return scaled;
}

} // namespace baton::ui
