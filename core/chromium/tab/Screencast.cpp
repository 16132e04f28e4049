#include "core/chromium/tab/Screencast.h"

#include "core/chromium/tab/Base64.h"
#include "core/json/Json.h"
#include "core/platform/Log.h"
#include "core/types/Limits.h"

namespace baton::chromium {
namespace {

constexpr Duration retryDelay = 200ms;
constexpr Duration firstPictureTime = 2s;

Task<QByteArray> decodedPicture(cdp::Answer capture) {
    const QJsonObject picture = co_await capture;
    co_return decodeBase64(picture[u"data"].toString().toLatin1());
}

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

Task<QByteArray> Screencast::screenshot(page::ImageFormat format, Duration timeout) {
    // There is no clip, because that would change the device metrics while the agent works.
    const char* name = format == page::ImageFormat::Png ? "png" : "jpeg";
    return decodedPicture(session_.call("Page.captureScreenshot", {{"format", name}}, timeout));
}

void Screencast::accept(const cdp::Message& frame) {
    const QJsonObject params = frame.params();
    session_.send("Page.screencastFrameAck", {{"sessionId", params[u"sessionId"]}});
    if (!isWatched())
        return;

    const QJsonObject metadata = params[u"metadata"].toObject();
    page::Picture picture{
        .jpeg = decodeBase64(frame.picture),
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
        tasks_.start(measureZoom());
}

/// The metadata of a picture lacks the zoom.
Task<> Screencast::measureZoom() {
    zoomIsStale_ = true;
    if (std::exchange(measuring_, true))
        co_return;
    while (std::exchange(zoomIsStale_, false)) {
        const cdp::Answer answer = session_.send("Page.getLayoutMetrics");
        try {
            const QJsonObject metrics = co_await answer;
            if (const double zoom = metrics[u"cssVisualViewport"][u"zoom"].toDouble(); zoom > 0)
                zoom_ = zoom;
        } catch (const Error& error) {
            log::debug(error.message());
        }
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

void Screencast::start() {
    tasks_.start(measureZoom());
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
