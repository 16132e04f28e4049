#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/json/Fields.h"

namespace baton::api {

/// A session's storage state and sign-in, and the vault.
void addStateRoutes(ApiRouter& router);

/// The `state` of a new session: a login's name, `{name}`, or a state itself.
Task<broker::SessionOrder::Fill> readStartState(Call call, QJsonValue state);

QJsonObject toJson(const chromium::Restored& restored);

} // namespace baton::api
