#pragma once

class QThread;

namespace baton {

/// Qt's own event loops look at every socket at each wake-up, and keep timers in a list. This gives a thread
/// a loop whose cost does not grow with what is idle. Call it before the thread starts, or before the
/// application is made.
///
/// The loop runs no GLib sources, and cannot watch a regular file. Off Linux, the thread keeps Qt's.
void useEpoll(QThread& thread);

} // namespace baton
