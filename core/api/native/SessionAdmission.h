#pragma once

#include "core/api/common/ApiRouter.h"

namespace baton::api {

/// For the check of a large body, which cannot wait for the database: gives the open session that the path
/// names.
///
/// Only the database can tell a closed session from an unknown one. So with no open session, this throws
/// `NotFound` if the body is large. For a small body it gives null, and the handler finds the exact refusal.
const broker::Session* admitToSession(const Call& head);

} // namespace baton::api
