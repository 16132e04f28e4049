#include "core/chromium/tab/Screencast.h"

#include "core/json/Json.h"
#include "core/types/Limits.h"
#include "core/platform/Log.h"
#include "core/async/Task.h"
#include "core/chromium/tab/Base64.h"

namespace baton::stream {
namespace {

constexpr Duration retryDelay = 200ms;
constexpr Duration firstPictureTime = 2s;

} // namespace

Screencast::Screencast(cdp::Session session, int quality) : session_(std::move(session)), quality_(quality) {}

Lease Screencast::watch() {
    if (++viewers_ == 1) {
        decoder_.emplace();
        start();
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
    if (!isWatched())
        return;

    const QJsonObject metadata = params[u"metadata"].toObject();
    Picture picture{.jpeg = decodeBase64(frame.picture),
                    .pageSize = {metadata[u"deviceWidth"].toDouble(), metadata[u"deviceHeight"].toDouble()},
                    .pageScale = metadata[u"pageScaleFactor"].toDouble(),
                    .zoom = zoom_};
    picture.size = decoder_->sizeOf(picture.jpeg);
    if (picture.size.isEmpty() ||
        std::max(picture.size.width(), picture.size.height()) > limits::pictureSide ||
        picture.pageSize.isEmpty() || picture.pageScale <= 0)
        return;
    latest_ = picture;
    emit pictured(picture);
}

void Screencast::follow(const cdp::Message& event) {
    const QString method = event.method();
    // A change of zoom counts as a resize, and each site has a zoom of its own.
    if (isWatched() && (method == u"Page.frameResized" || method == u"Page.frameNavigated" ||
                        method == u"Page.domContentEventFired"))
        detach(measureZoom());
}

/// A frame's metadata lacks it.
Task<> Screencast::measureZoom() {
    zoomIsStale_ = true;
    if (std::exchange(measuring_, true))
        co_return;
    const QPointer self(this);
    while (std::exchange(zoomIsStale_, false)) {
        const cdp::Answer answer = session_.send("Page.getLayoutMetrics");
        try {
            const QJsonObject metrics = co_await answer;
            if (const double zoom = metrics[u"cssVisualViewport"][u"zoom"].toDouble(); self && zoom > 0)
                zoom_ = zoom;
        } catch (const Error& error) {
            log::debug(error.message());
        }
        if (!self)
            co_return;
        if (latest_)
            latest_->zoom = zoom_;
    }
    measuring_ = false;
}

void Screencast::restart() {
    if (!isWatched())
        return;
    stop();
    start();
}

Task<> Screencast::start() {
    const QPointer self(this);
    const int generation = generation_;
    // One frame in flight cuts the delay under scrolling; sendLastFrame keeps the final state all the same.
    const auto params =
        json::object("format", "jpeg", "quality", quality_, "maxWidth", limits::pictureSide, "maxHeight",
                     limits::pictureSide, "maxFramesInFlight", 1, "sendLastFrame", true);
    detach(measureZoom());
    Duration patience = firstPictureTime;
    while (self && generation == generation_) {
        try {
            co_await session_.send("Page.startScreencast", params);
            if (self)
                co_await sleepWhileAlive(this, patience);
            if (!self || generation != generation_ || latest_)
                co_return;
            // A still page sends one picture. If that is lost, only a new start brings another.
            session_.send("Page.stopScreencast");
            patience = std::min<Duration>(2 * patience, 1min);
        } catch (const Error& error) {
            // A tab refuses while it is between two documents.
            log::debug(error.message());
        }
        if (self)
            co_await sleepWhileAlive(this, retryDelay);
    }
}

void Screencast::stop() {
    ++generation_;
    latest_.reset();
    session_.send("Page.stopScreencast");
}

} // namespace baton::stream
