#pragma once

#include "core/async/Ownership.h"
#include "core/page/Picture.h"
#include "core/protocol/Frame.h"

#include <QObject>

namespace baton {
class SharedMemory;
class Workers;
} // namespace baton

namespace baton::stream {

class LinkMeter;

/// Turns the pictures of one view into frames, at the pace of its console. Only the newest picture waits.
class Feed : public QObject {
    Q_OBJECT

public:
    /// A feed that has missed some of a source's pictures must be told that all of the next one is damaged.
    virtual void offer(const page::Picture& picture) = 0;
    /// The console has dealt with the oldest frame in flight.
    virtual void acknowledge() = 0;

signals:
    /// The frame's `view` is left for the receiver to fill in.
    void ready(const baton::protocol::Frame& frame);
};

/// How one console takes its pictures. It belongs to the console's connection, and outlasts its views.
struct Reception {
    /// Set if the console takes tiles. Otherwise it has one frame in flight.
    std::shared_ptr<LinkMeter> meter;
    /// Lossless rectangles and copies may be among the tiles.
    bool takesRectangles = false;
    /// Set if the console reads raw pixels from here.
    std::shared_ptr<SharedMemory> memory;
};

/// Raw pictures are encoded at `jpegQuality` for a console that can take nothing else.
LaterPtr<Feed> makeFeed(const Reception& reception, int jpegQuality, Workers& workers);

} // namespace baton::stream
