#include "core/stream/TileFeed.h"

#include "core/platform/Log.h"

namespace baton::stream {
namespace {

Instant now() {
    return std::chrono::steady_clock::now();
}

} // namespace

TileFeed::TileFeed(const Reception& reception, int jpegQuality, Workers& workers)
    : meter_(reception.meter), workers_(workers), takesRectangles_(reception.takesRectangles),
      jpegQuality_(jpegQuality) {
    meter_->abandon();
    sendTimer_.setSingleShot(true);
    sendTimer_.setTimerType(Qt::PreciseTimer);
    connect(&sendTimer_, &QTimer::timeout, this, &TileFeed::advance);
}

void TileFeed::offer(const page::Picture& picture) {
    newest_.put(picture);
    advance();
}

void TileFeed::acknowledge() {
    meter_->noteAcknowledged(now());
    advance();
}

void TileFeed::advance() {
    // A dropped feed is silent until it is deleted, and must leave the meter to the next one.
    if (encoding_ || signalsBlocked())
        return;
    const Instant time = now();
    const auto wanted = newest_.isWaiting() ? time : coder_->nextSharpening();
    const auto allowed = meter_->nextTurn(time);
    if (!wanted || !allowed)
        return;
    if (const Span wait = std::max(*wanted, *allowed) - time; wait > 0s)
        sendTimer_.start(std::chrono::ceil<Duration>(wait));
    else
        tasks_.start(encode());
}

Task<> TileFeed::encode() {
    if (newest_.isWaiting())
        coder_->take(newest_.take());
    encoding_ = true;
    const auto work = [coder = coder_, budget = meter_->budget()] { return coder->update(budget, now()); };
    protocol::Frame frame{.size = newest_.picture().size, .pageSize = newest_.picture().pageSize.toSize()};
    try {
        frame.patches = co_await workers_.run(work);
    } catch (const Error& error) {
        log::warning(error.message());
        // The next picture is then sent whole.
        coder_ = std::make_shared<PictureCoder>(takesRectangles_, jpegQuality_);
        frame.pageSize = sentPageSize_;
    }
    if (signalsBlocked())
        co_return;
    encoding_ = false;
    if (std::exchange(sentPageSize_, frame.pageSize) != frame.pageSize || !frame.patches.empty()) {
        qsizetype bytes = 0;
        for (const protocol::Patch& patch : frame.patches)
            bytes += patch.bytes();
        meter_->noteSent(bytes, now());
        emit ready(frame);
    }
    advance();
}

} // namespace baton::stream
