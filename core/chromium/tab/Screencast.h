#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/page/Picture.h"

#include <QObject>

#include <optional>

namespace baton::stream {
class JpegDecoder;
}

namespace baton::chromium {

/// The pictures of one tab, from CDP's screencast. They lack the browser's zoom.
class Screencast : public QObject {
    Q_OBJECT

public:
    Screencast(cdp::Session session, int quality);
    ~Screencast() override;

    /// The browser sends pictures only while a lease lives.
    [[nodiscard]] Lease watch();
    const std::optional<page::Picture>& latest() const { return latest_; }
    int quality() const { return quality_; }

    /// Takes a `Page.screencastFrame`.
    void accept(const cdp::Message& frame);
    /// Asks for a fresh picture, after a crash for example.
    void restart();

signals:
    void pictured(const baton::page::Picture& picture);

private:
    void stop();
    Task<> askUntilPictured();

    cdp::Session session_;
    int quality_;
    int viewers_ = 0;
    /// Counts stops, so that a retry can tell that it is no longer wanted.
    int generation_ = 0;
    std::optional<page::Picture> latest_;
    std::unique_ptr<stream::JpegDecoder> decoder_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
