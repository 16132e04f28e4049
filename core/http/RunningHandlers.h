#pragma once

#include "core/async/Ownership.h"
#include "core/async/Task.h"
#include "core/http/Message.h"

namespace baton::http {

using Handler = std::function<Task<Response>(Request)>;
/// Makes the response for a request that has failed.
using Refuse = std::function<Response(const Request&, const Error&)>;

/// Owns the calls of a server's handlers, so that a handler runs to its end even if its client hangs up.
class RunningHandlers {
public:
    /// A failure becomes a response, and is logged if it is the server's fault. `bodyMemory` is held until
    /// the handler ends, because the body stays in memory that long.
    Task<Response> run(Handler handle, Refuse refuse, Request request, Lease bodyMemory);

private:
    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::http
