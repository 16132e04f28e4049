#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

enum class ExportFormat { Csv, Json };
constexpr auto namesOf(ExportFormat /*tag*/) {
    return std::array{"csv", "json"};
}

/// A response that streams every takeover that passes the filter, whatever its limit and cursor. It is sent
/// in chunks, so that a client can tell a complete export from one that broke off.
http::Response historyExport(const Call& call, store::TakeoverFilter filter, ExportFormat format);

} // namespace baton::api
