#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/page/PictureSource.h"
#include "core/stream/JpegDecoder.h"

namespace baton::chromium {

/// The pictures of one tab, from CDP's screencast. The browser sends them only while somebody watches.
class Screencast : public page::PictureSource {
public:
    Screencast(cdp::Session session, int quality);

    [[nodiscard]] Lease watch() override;
    const std::optional<page::Picture>& latest() const override { return latest_; }
    Task<QByteArray> screenshot(page::ImageFormat format, Duration timeout) override;

    bool isWatched() const { return viewers_ > 0; }
    /// Takes a `Page.screencastFrame`.
    void accept(const cdp::Message& frame);
    /// Takes the tab's other events, which tell when the browser's zoom may have changed.
    void follow(const cdp::Message& event);
    /// Asks for a fresh picture, after a crash for example.
    void restart();

private:
    void start();
    void stop();
    Task<> askUntilPictured();
    Task<> measureZoom();

    cdp::Session session_;
    int quality_;
    int viewers_ = 0;
    /// Counts stops, so that a retry can tell that it is no longer wanted.
    int generation_ = 0;
    double zoom_ = 1;
    bool measuring_ = false;
    bool zoomIsStale_ = false;
    std::optional<page::Picture> latest_;
    std::optional<stream::JpegDecoder> decoder_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
