#pragma once

#include "core/protocol/Frame.h"
#include "core/page/Picture.h"

#include <QObject>

namespace baton::stream {

/// Turns the pictures of one view into frames, at the pace of its console. Only the newest picture waits.
class Feed : public QObject {
    Q_OBJECT

public:
    virtual void offer(const Picture& picture) = 0;
    /// The console has dealt with the oldest frame in flight.
    virtual void acknowledge() = 0;

signals:
    /// Its view is not filled in.
    void ready(const baton::protocol::Frame& frame);
};

/// For a console on the broker's machine: the browser's own pictures, one in flight.
class WholeFeed : public Feed {
public:
    void offer(const Picture& picture) override {
        waiting_ = picture;
        if (!inFlight_)
            acknowledge();
    }

    void acknowledge() override {
        inFlight_ = waiting_.has_value();
        if (const auto picture = std::exchange(waiting_, std::nullopt))
            emit ready({.size = picture->size,
                        .pageSize = picture->pageSize.toSize(),
                        .patches = {{QRect({}, picture->size), picture->jpeg}}});
    }

private:
    bool inFlight_ = false;
    std::optional<Picture> waiting_;
};

} // namespace baton::stream
