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

    void offer(const Picture& picture) override;
    void acknowledge() override;

private:
    void advance();
    Task<> code(Picture picture);

    std::shared_ptr<LinkMeter> meter_;
    Workers& workers_;
    /// A worker has it while `coding_`.
    std::shared_ptr<TileCoder> coder_ = std::make_shared<TileCoder>();
    bool coding_ = false;
    Picture latest_;
    bool isNew_ = false;
    QSize sentPageSize_;
    QTimer turn_;
};

} // namespace baton::stream
