#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace baton::ui {

/// Passes values between two threads, and keeps only the newest.
template <class T>
class FrameSlot {
public:
    /// True if the slot was empty, so the reader needs waking. Otherwise it has been woken already.
    bool put(T value) {
        const std::scoped_lock lock(mutex_);
        return !std::exchange(value_, std::move(value)).has_value();
    }

    std::optional<T> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(value_, std::nullopt);
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

} // namespace baton::ui
