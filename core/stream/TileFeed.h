#pragma once

#include "core/async/Task.h"
#include "core/async/Workers.h"
#include "core/stream/Feed.h"
#include "core/stream/LinkMeter.h"
#include "core/stream/NewestPicture.h"
#include "core/stream/PictureCoder.h"

#include <QTimer>

namespace baton::stream {

/// For a console across a network: what has changed, as fine and as often as its link allows. The pixel work
/// is done on `workers`, so that input never waits for it.
class TileFeed : public Feed {
public:
    TileFeed(const Reception& reception, int jpegQuality, Workers& workers);

    void offer(const page::Picture& picture) override;
    void acknowledge() override;

private:
    void advance();
    Task<> encode();

    std::shared_ptr<LinkMeter> meter_;
    Workers& workers_;
    bool takesRectangles_;
    int jpegQuality_;
    /// A worker uses the coder while `encoding_`.
    std::shared_ptr<PictureCoder> coder_ = std::make_shared<PictureCoder>(takesRectangles_, jpegQuality_);
    bool encoding_ = false;
    NewestPicture newest_;
    QSize sentPageSize_;
    QTimer sendTimer_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::stream
