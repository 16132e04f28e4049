#pragma once

#include "core/async/Task.h"

#include <memory>

namespace baton::ui {

/// Gives the result of `task`, which goes on even if whoever awaits it is cancelled. It is for a save in
/// several steps, which closing its dialog must not leave half done. The task must not use the dialog.
template <class T>
Task<T> runToEnd(Task<T> task) {
    struct Owner {
        /// The coroutine's frame holds `self`, so the scope lasts as long as the coroutine does.
        Task<T> run([[maybe_unused]] std::shared_ptr<Owner> self, Task<T> owned) { co_return co_await owned; }

        TaskScope tasks_;
    };
    const auto owner = std::make_shared<Owner>();
    return owner->run(owner, std::move(task));
}

} // namespace baton::ui
