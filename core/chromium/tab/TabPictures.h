#pragma once

#include "core/chromium/tab/Screencast.h"
#include "core/page/PictureSource.h"

#include <QPointer>

namespace baton::chromium {

class Display;
class WindowMirror;

/// The pictures of one tab. They are its window's pixels while those show the page exactly, and otherwise
/// come from the screencast.
class TabPictures : public page::PictureSource {
public:
    /// `display` is null unless the browser has a private one.
    TabPictures(cdp::Session session, QString tabId, int jpegQuality, Display* display);
    ~TabPictures() override;

    [[nodiscard]] Lease watch() override;
    const std::optional<page::Picture>& latest() const override { return latest_; }
    Task<QByteArray> latestJpeg() override;
    Task<QByteArray> screenshot(page::ImageFormat format, Duration timeout) override;

    bool isWatched() const { return viewers_ > 0; }
    /// Takes a `Page.screencastFrame`.
    void accept(const cdp::Message& frame) { screencast_.accept(frame); }
    /// Takes the tab's other events.
    void follow(const cdp::Message& event);
    /// The window may be about to show something else, such as another tab.
    void distrustWindow();

private:
    void start();
    void show(page::Picture picture);
    void useScreencast();
    Task<> measureZoom();

    cdp::Session session_;
    QString tabId_;
    QPointer<Display> display_;
    Screencast screencast_;
    /// Held while the pictures are the screencast's.
    Lease casting_;
    std::unique_ptr<WindowMirror> mirror_;
    int viewers_ = 0;
    double zoom_ = 1;
    bool measuring_ = false;
    bool zoomIsStale_ = false;
    std::optional<page::Picture> latest_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
