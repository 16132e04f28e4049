#pragma once

#include "core/vault/StorageState.h"

namespace baton::vault {

/// Reads a state in any of the formats of docs/saved-logins.md, told apart by shape. An error names the
/// line or the field, and never a value.
StorageState importState(const QByteArray& text);
StorageState importState(const QJsonValue& json);

std::vector<Skipped> importSkipped(const QJsonValue& list);

} // namespace baton::vault
