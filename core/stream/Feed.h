#pragma once

#include "core/page/Picture.h"
#include "core/protocol/Frame.h"

#include <QObject>

namespace baton::stream {

/// Turns the pictures of one view into frames, at the pace of its console. Only the newest picture waits.
class Feed : public QObject {
    Q_OBJECT

public:
    virtual void offer(const page::Picture& picture) = 0;
    /// The console has dealt with the oldest frame in flight.
    virtual void acknowledge() = 0;

signals:
    /// The frame's `view` is left for the receiver to fill in.
    void ready(const baton::protocol::Frame& frame);
};

/// For a console on the broker's machine: the browser's own pictures, one in flight.
class WholeFeed : public Feed {
public:
    void offer(const page::Picture& picture) override {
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
    std::optional<page::Picture> waiting_;
};

} // namespace baton::stream
