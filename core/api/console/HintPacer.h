#pragma once

#include "core/protocol/Events.h"

#include <QTimer>

#include <functional>
#include <optional>

namespace baton::api {

/// Passes hints on, but a caret that moves along its line only twice a second. The caret only places an input
/// method's candidates, and a hint for each typed letter would take nearly as many bytes as the letter's
/// pixels.
class HintPacer {
public:
    explicit HintPacer(std::function<void(const protocol::Hint&)> send);

    void pass(const protocol::Hint& hint);

private:
    void sendCaret(const protocol::Hint& hint);

    std::function<void(const protocol::Hint&)> send_;
    /// The last hint with a caret that was sent, and a newer one that waits for `pause_`.
    protocol::Hint sent_;
    std::optional<protocol::Hint> waiting_;
    QTimer pause_;
};

} // namespace baton::api
