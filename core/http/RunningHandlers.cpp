#include "core/http/RunningHandlers.h"

#include "core/platform/Log.h"

namespace baton::http {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as a member, it belongs to `tasks_`.
Task<Response> RunningHandlers::run(Handler handle, Refuse refuse, Request request, Lease bodyMemory) {
    const Lease held = std::move(bodyMemory);
    Response response;
    try {
        response = co_await handle(request);
    } catch (const Error& error) {
        response = refuse(request, error);
        if (response.status >= 500)
            log::warning(error.message());
    } catch (const std::exception& failure) {
        log::warning(QString("A request failed: %1").arg(failure.what()));
        response =
            refuse(request, Error(ErrorCode::Internal, "The broker failed.", "Its log has the cause."));
    }
    co_return response;
}

} // namespace baton::http
