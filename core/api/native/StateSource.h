#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/broker/SessionStorage.h"
#include "core/json/Fields.h"

namespace baton::api {

/// The login's name in the field `name`.
QString readLoginName(const Fields& fields);
/// Whether the object names a saved login, instead of being a state itself.
bool namesLogin(const QJsonObject& object);
/// Reads the `state` of a new session: a login's name, `{name}`, or a state itself.
Task<broker::StateSource> readStateSource(Call call, QJsonValue state);

} // namespace baton::api
