#include "core/stream/WholeFeed.h"

#include "core/async/Workers.h"
#include "core/platform/Log.h"
#include "core/platform/SharedMemory.h"
#include "core/stream/Raster.h"

namespace baton::stream {

void WholeFeed::offer(const page::Picture& picture) {
    newest_.put(picture);
    advance();
}

void WholeFeed::acknowledge() {
    if (state_ == State::InFlight)
        state_ = State::Idle;
    advance();
}

void WholeFeed::advance() {
    // A dropped feed is silent until it is deleted, and must leave the memory to the next one.
    if (state_ != State::Idle || !newest_.isWaiting() || signalsBlocked())
        return;
    const page::Picture picture = newest_.take();
    const QRect all({}, picture.size);
    if (!picture.pixels)
        return send(picture, {all, picture.jpeg});
    if (!memory_ || protocol::pixelCount(picture.size) > protocol::sharedPixels)
        return tasks_.start(encode(picture));
    const QRect damage = picture.damage & all;
    copyOpaque(picture.pixels->data(), static_cast<quint32*>(memory_->data()), all.width(), damage);
    send(picture, {.area = damage, .format = protocol::PatchFormat::Shared});
}

Task<> WholeFeed::encode(page::Picture picture) {
    // The source goes on drawing into its own pixels.
    const auto copy = std::make_shared<Raster>();
    copy->size = picture.size;
    copy->values = *picture.pixels;
    const auto work = [copy, quality = jpegQuality_] { return encodeJpeg(*copy, copy->rect(), quality); };
    state_ = State::Encoding;
    try {
        const QByteArray jpeg = co_await workers_.run(work);
        send(picture, {copy->rect(), jpeg});
    } catch (const Error& error) {
        log::warning(error.message());
        state_ = State::Idle;
        advance();
    }
}

void WholeFeed::send(const page::Picture& picture, const protocol::Patch& patch) {
    protocol::Frame frame{.size = picture.size, .pageSize = picture.pageSize.toSize()};
    if (!patch.area.isEmpty())
        frame.patches.push_back(patch);
    state_ = State::InFlight;
    emit ready(frame);
}

} // namespace baton::stream
