#pragma once

#include "core/vault/StorageState.h"

namespace baton::vault {

enum class Format { Playwright, Playwright165, W3Pilot, Netscape };
constexpr auto namesOf(Format /*tag*/) {
    return std::array{"playwright", "playwright-1.65", "w3pilot", "netscape"};
}

/// Playwright's format loses nothing, so the vault stores that. Netscape's has only the cookies.
QByteArray exportState(const StorageState& state, Format format = Format::Playwright);

QJsonObject toJson(const Cookie& cookie);
QJsonArray toJson(const std::vector<Skipped>& skipped);

} // namespace baton::vault
