#include "core/chromium/tab/HeldInput.h"

#include <algorithm>

namespace baton::chromium {
namespace {

using protocol::Button;
using protocol::Key;

// This is more than a keyboard has. Beyond it the oldest key is forgotten, so no console can grow the list.
constexpr std::size_t mostKeys = 256;

auto samePlaceAs(const Key& key) {
    return [&key](const Key& held) {
        return held.code == key.code && (!key.code.isEmpty() || held.key == key.key);
    };
}

Key releaseOf(Key key, int modifiers) {
    key.down = false;
    key.repeat = false;
    key.text.clear();
    key.modifiers = modifiers;
    return key;
}

} // namespace

void HeldInput::press(const Key& key) {
    std::erase_if(keys_, samePlaceAs(key));
    if (keys_.size() == mostKeys)
        keys_.erase(keys_.begin());
    keys_.push_back(key);
}

std::optional<Key> HeldInput::release(const Key& key) {
    const auto held = std::ranges::find_if(keys_, samePlaceAs(key));
    if (held == keys_.end())
        return std::nullopt;
    Key released = releaseOf(*held, key.modifiers);
    keys_.erase(held);
    return released;
}

std::vector<Key> HeldInput::releaseKeys() {
    std::vector<Key> releases;
    for (; !keys_.empty(); keys_.pop_back())
        releases.push_back(releaseOf(keys_.back(), 0));
    return releases;
}

void HeldInput::press(Button button) {
    release(button);
    buttons_.push_back(button);
}

bool HeldInput::release(Button button) {
    return std::erase(buttons_, button) > 0;
}

Button HeldInput::firstButton() const {
    return buttons_.empty() ? Button::None : buttons_.front();
}

int HeldInput::buttonMask() const {
    int mask = 0;
    for (const Button button : buttons_)
        mask |= (1 << static_cast<int>(button)) >> 1;
    return mask;
}

} // namespace baton::chromium
