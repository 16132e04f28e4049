#pragma once

#include "core/stream/Picture.h"

#include <utility>

namespace baton::stream {

/// Paces pictures to one viewer: one is in flight, and only the newest waits behind it. Each call
/// returns the picture to send now, if any.
class FramePacer {
public:
    std::optional<Picture> offer(Picture picture) {
        if (!std::exchange(inFlight_, true))
            return picture;
        waiting_ = std::move(picture);
        return std::nullopt;
    }

    std::optional<Picture> acknowledge() {
        inFlight_ = waiting_.has_value();
        return std::exchange(waiting_, std::nullopt);
    }

private:
    bool inFlight_ = false;
    std::optional<Picture> waiting_;
};

} // namespace baton::stream
