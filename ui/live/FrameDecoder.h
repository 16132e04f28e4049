#pragma once

#include "core/protocol/Frame.h"
#include "core/stream/JpegScan.h"
#include "core/stream/PatchPainter.h"
#include "ui/live/FrameSlot.h"
#include "ui/live/ViewMapping.h"

#include <QImage>
#include <QThread>

#include <array>
#include <atomic>
#include <functional>

namespace baton::ui {

/// A picture that is ready to be copied to the screen.
struct Rendered {
    int view = 0;
    /// Scaled to the viewport's device pixels.
    QImage image;
    /// As in the frame.
    QSize size;
    QSize pageSize;
    /// Counts a decoder's pictures.
    int number = 0;
    /// The part of `image` that differs from the picture numbered one less.
    QRect changed;
};

/// Decodes and scales frames on a thread of its own. A small change is drawn at once, so `submit` itself may
/// emit the signals.
class FrameDecoder : public QObject {
    Q_OBJECT

public:
    FrameDecoder();
    ~FrameDecoder() override;

    void submit(const protocol::Frame& frame);
    /// Renders the current picture again, to fit.
    void setViewport(const Viewport& viewport);
    /// Frees the picture.
    void clear();

signals:
    void decoded(int view);
    void rendered(const baton::ui::Rendered& picture);

private:
    struct Buffer {
        QImage image;
        /// What has changed since it was drawn.
        QRect stale;
    };

    void post(const std::function<void()>& job);
    /// Whether drawing it takes less time than passing it to the worker and back.
    bool isQuick(const protocol::Frame& frame) const;
    /// Gives the part that has changed, in the frame's pixels.
    QRect patch(const protocol::Frame& frame);
    /// If a whole picture follows another, gives the part of it that is worth decoding.
    protocol::Patch narrow(const protocol::Patch& patch);
    void render(std::optional<QRect> changed);
    /// Outside `changed`, the result is that of the last call.
    QImage scaledTo(QSize target, const QRect& changed);

    QThread thread_;
    QObject worker_;
    FrameSlot<Viewport> nextViewport_;
    FrameSlot<Rendered> output_;
    /// The jobs that the worker has yet to finish.
    std::atomic<int> jobs_ = 0;

    // These are the worker's while it has jobs.
    stream::PatchPainter painter_;
    Viewport viewport_;
    Rendered canvas_;
    /// Set while the canvas holds exactly this JPEG.
    std::optional<stream::JpegScan> scan_;
    /// How many large changes came in a row, and how many pictures to decode whole before looking again.
    int largeChanges_ = 0;
    int unindexed_ = 0;
    int renders_ = 0;
    /// The window shows one while the other is drawn. New memory would cost a page fault for each row.
    std::array<Buffer, 2> buffers_;
};

} // namespace baton::ui
