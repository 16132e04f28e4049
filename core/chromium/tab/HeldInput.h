#pragma once

#include "core/protocol/Input.h"

#include <vector>

namespace baton::chromium {

/// The keys and buttons that a page believes are down. The broker keeps this itself, because a console
/// that crashes releases nothing.
class HeldInput {
public:
    void press(const protocol::Key& key);
    /// The release that matches the press of the same physical key, whatever the modifiers are by now.
    /// Nothing if the page never saw the press.
    std::optional<protocol::Key> release(const protocol::Key& key);
    /// Releases for all keys, the last pressed first.
    std::vector<protocol::Key> releaseKeys();

    void press(protocol::Button button);
    /// False if the page never saw the press.
    bool release(protocol::Button button);
    /// The button that has been down the longest.
    protocol::Button firstButton() const;
    /// As in the DOM's `MouseEvent.buttons`.
    int buttonMask() const;

private:
    std::vector<protocol::Key> keys_;
    std::vector<protocol::Button> buttons_;
};

} // namespace baton::chromium
