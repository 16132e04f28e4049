#pragma once

namespace baton::app {

enum ExitCode { Success = 0, Failure = 1, Usage = 2, TimedOut = 3, Cancelled = 4, NotSignedIn = 5 };

} // namespace baton::app
