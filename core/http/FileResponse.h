#pragma once

#include "core/http/Message.h"

namespace baton::http {

/// A file to be saved under `name`. It is read as the client takes it, so it may have any size. Throws
/// `NotFound` if it cannot be opened.
Response fileResponse(const QString& path, const QString& name);

} // namespace baton::http
