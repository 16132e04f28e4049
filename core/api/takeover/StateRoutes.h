#pragma once

#include "core/api/Gate.h"
#include "core/base/Fields.h"

namespace baton::api {

/// A session's storage state and sign-in, and the vault.
void addStateRoutes(Gate& gate);

/// The `state` of a new session: a login's name, `{name}`, or a state itself.
Task<broker::SessionOrder::Fill> readStartState(Call call, QJsonValue state);

QJsonObject toJson(const browser::Restored& restored);

} // namespace baton::api
