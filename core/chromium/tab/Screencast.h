#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/stream/JpegDecoder.h"
#include "core/page/Picture.h"

namespace baton::stream {

/// The pictures of one tab. The browser casts only while somebody watches, and never waits for a viewer.
class Screencast : public QObject {
    Q_OBJECT

public:
    Screencast(cdp::Session session, int quality);

    [[nodiscard]] Lease watch();
    bool isWatched() const { return viewers_ > 0; }

    /// A still page sends nothing more, so a viewer that joins late starts from this.
    const std::optional<Picture>& latest() const { return latest_; }

    /// Takes a `Page.screencastFrame`.
    void accept(const cdp::Message& frame);
    /// Takes the tab's other events, which tell when the browser's zoom may have changed.
    void follow(const cdp::Message& event);
    /// Asks for a fresh picture, after a crash for example.
    void restart();

signals:
    void pictured(const baton::stream::Picture& picture);

private:
    Task<> start();
    void stop();
    Task<> measureZoom();

    cdp::Session session_;
    int quality_;
    int viewers_ = 0;
    /// Counts stops, so that a retry can tell that it is no longer wanted.
    int generation_ = 0;
    double zoom_ = 1;
    bool measuring_ = false;
    bool zoomIsStale_ = false;
    std::optional<Picture> latest_;
    std::optional<JpegDecoder> decoder_;
};

} // namespace baton::stream
