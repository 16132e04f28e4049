#include "core/stream/TileFeed.h"

#include "core/platform/Log.h"

namespace baton::stream {
namespace {

Instant now() {
    return std::chrono::steady_clock::now();
}

} // namespace

TileFeed::TileFeed(std::shared_ptr<LinkMeter> meter, Workers& workers)
    : meter_(std::move(meter)), workers_(workers) {
    meter_->abandon();
    sendTimer_.setSingleShot(true);
    sendTimer_.setTimerType(Qt::PreciseTimer);
    connect(&sendTimer_, &QTimer::timeout, this, &TileFeed::advance);
}

void TileFeed::offer(const page::Picture& picture) {
    latest_ = picture;
    isNew_ = true;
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
    const auto wanted = isNew_ ? time : coder_->nextSharpening();
    const auto allowed = meter_->nextTurn(time);
    if (!wanted || !allowed)
        return;
    if (const Span wait = std::max(*wanted, *allowed) - time; wait > 0s)
        sendTimer_.start(std::chrono::ceil<Duration>(wait));
    else
        tasks_.start(encode(latest_));
}

Task<> TileFeed::encode(page::Picture picture) {
    isNew_ = false;
    encoding_ = true;
    const auto work = [coder = coder_, jpeg = picture.jpeg, budget = meter_->budget()] {
        return coder->update(jpeg, budget, now());
    };
    protocol::Frame frame{.size = picture.size, .pageSize = picture.pageSize.toSize()};
    try {
        frame.patches = co_await workers_.run(work);
    } catch (const Error& error) {
        log::warning(error.message());
        // The next picture is then sent whole.
        coder_ = std::make_shared<TileCoder>();
        frame.pageSize = sentPageSize_;
    }
    if (signalsBlocked())
        co_return;
    encoding_ = false;
    if (std::exchange(sentPageSize_, frame.pageSize) != frame.pageSize || !frame.patches.empty()) {
        qsizetype bytes = 0;
        for (const protocol::Patch& patch : frame.patches)
            bytes += patch.jpeg.size();
        meter_->noteSent(bytes, now());
        emit ready(frame);
    }
    advance();
}

} // namespace baton::stream
