#pragma once

#include "core/async/Task.h"
#include "core/stream/Feed.h"
#include "core/stream/NewestPicture.h"

namespace baton::stream {

/// For a console on the broker's machine: exact pictures, one in flight. A JPEG goes as it is. Raw pixels go
/// through the shared memory, or else are encoded on `workers`.
class WholeFeed : public Feed {
public:
    /// `memory` may be null.
    WholeFeed(std::shared_ptr<SharedMemory> memory, int jpegQuality, Workers& workers)
        : memory_(std::move(memory)), jpegQuality_(jpegQuality), workers_(workers) {}

    void offer(const page::Picture& picture) override;
    void acknowledge() override;

private:
    /// The console reads the memory only while a frame is in flight, so it is written only when none is.
    enum class State { Idle, Encoding, InFlight };

    void advance();
    Task<> encode(page::Picture picture);
    void send(const page::Picture& picture, const protocol::Patch& patch);

    std::shared_ptr<SharedMemory> memory_;
    int jpegQuality_;
    Workers& workers_;
    NewestPicture newest_;
    State state_ = State::Idle;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::stream
