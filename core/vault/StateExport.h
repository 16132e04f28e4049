#pragma once

#include "core/vault/StorageState.h"

namespace baton::vault {

enum class Format { Playwright, W3Pilot, Netscape };
constexpr auto namesOf(Format /*tag*/) {
    return std::array{"playwright", "w3pilot", "netscape"};
}

/// Playwright's format loses nothing, so the vault stores that. Netscape's has only the cookies.
QByteArray exportState(const StorageState& state, Format format = Format::Playwright);

QJsonObject toJson(const Cookie& cookie);
QJsonObject toJson(const OriginStorage& origin, Format format = Format::Playwright);
QJsonArray toJson(const std::vector<Skipped>& skipped);

} // namespace baton::vault
