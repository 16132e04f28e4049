#include "core/chromium/tab/Screencast.h"

#include "core/chromium/tab/Base64.h"
#include "core/json/Json.h"
#include "core/platform/Log.h"
#include "core/stream/JpegDecoder.h"
#include "core/types/Limits.h"

namespace baton::chromium {
namespace {

constexpr Duration retryDelay = 200ms;
constexpr Duration firstPictureTime = 2s;

} // namespace

Screencast::Screencast(cdp::Session session, int quality) : session_(std::move(session)), quality_(quality) {}

Screencast::~Screencast() = default;

Lease Screencast::watch() {
    if (++viewers_ == 1) {
        decoder_ = std::make_unique<stream::JpegDecoder>();
        tasks_.start(askUntilPictured());
    }
    return makeLease(this, [this] {
        if (--viewers_ == 0) {
            stop();
            decoder_.reset();
        }
    });
}

void Screencast::accept(const cdp::Message& frame) {
    const QJsonObject params = frame.params();
    session_.send("Page.screencastFrameAck", {{"sessionId", params[u"sessionId"]}});
    if (viewers_ == 0)
        return;

    const QJsonObject metadata = params[u"metadata"].toObject();
    page::Picture picture{
        .jpeg = decodeBase64(frame.picture),
        .pageSize = {metadata[u"deviceWidth"].toDouble(), metadata[u"deviceHeight"].toDouble()},
        .pageScale = metadata[u"pageScaleFactor"].toDouble()};
    picture.size = decoder_->sizeOf(picture.jpeg);
    if (picture.size.isEmpty() ||
        std::max(picture.size.width(), picture.size.height()) > limits::pictureSide ||
        picture.pageSize.isEmpty() || picture.pageScale <= 0)
        return;
    latest_ = picture;
    emit pictured(picture);
}

void Screencast::restart() {
    if (viewers_ == 0)
        return;
    stop();
    tasks_.start(askUntilPictured());
}

Task<> Screencast::askUntilPictured() {
    const int generation = generation_;
    // One frame in flight cuts the delay while scrolling. With sendLastFrame, the final state still arrives.
    const auto params =
        json::object("format", "jpeg", "quality", quality_, "maxWidth", limits::pictureSide, "maxHeight",
                     limits::pictureSide, "maxFramesInFlight", 1, "sendLastFrame", true);
    Duration patience = firstPictureTime;
    while (generation == generation_) {
        try {
            co_await session_.send("Page.startScreencast", params);
            co_await sleepFor(patience);
            if (generation != generation_ || latest_)
                co_return;
            // A still page sends one picture. If that is lost, only a new start brings another.
            session_.send("Page.stopScreencast");
            patience = std::min<Duration>(2 * patience, 1min);
        } catch (const Error& error) {
            // A tab refuses while it is between two documents.
            log::debug(error.message());
        }
        co_await sleepFor(retryDelay);
    }
}

void Screencast::stop() {
    ++generation_;
    latest_.reset();
    session_.send("Page.stopScreencast");
}

} // namespace baton::chromium
