#pragma once

#include "core/vault/StorageState.h"

namespace baton::vault {

/// Reads a state in any of the formats of docs/reference/saved-logins.md, told apart by shape. An error names
/// the line or the field, and never a value.
StorageState importState(const QByteArray& text);
StorageState importState(const QJsonValue& json);

/// Reads what `exportState` wrote in Playwright's format, however many values it has.
StorageState importStored(const QByteArray& text);

struct BodyWithState {
    QJsonObject fields;
    /// Set for a body that is large or has databases. `fields` then has no `state`.
    std::optional<StorageState> state;
};
/// Reads a JSON object that may have a state in its field `state`, without making a tree of a large one.
BodyWithState importBody(const QByteArray& text);

std::vector<Skipped> importSkipped(const QJsonValue& list);

} // namespace baton::vault
