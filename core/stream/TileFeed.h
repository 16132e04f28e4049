#pragma once

#include "core/async/Task.h"
#include "core/async/Workers.h"
#include "core/stream/Feed.h"
#include "core/stream/LinkMeter.h"
#include "core/stream/TileCoder.h"

#include <QTimer>

namespace baton::stream {

/// For a console across a network: changed tiles, as fine and as often as its link allows. The pixel work is
/// done on `workers`, so that input never waits for it.
class TileFeed : public Feed {
public:
    /// The meter belongs to the console's connection, and outlasts its views.
    TileFeed(std::shared_ptr<LinkMeter> meter, Workers& workers);

    void offer(const page::Picture& picture) override;
    void acknowledge() override;

private:
    void advance();
    Task<> encode(page::Picture picture);

    std::shared_ptr<LinkMeter> meter_;
    Workers& workers_;
    /// A worker uses the coder while `encoding_`.
    std::shared_ptr<TileCoder> coder_ = std::make_shared<TileCoder>();
    bool encoding_ = false;
    page::Picture latest_;
    bool isNew_ = false;
    QSize sentPageSize_;
    QTimer sendTimer_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::stream
