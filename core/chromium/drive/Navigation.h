#pragma once

#include "core/chromium/drive/Page.h"

namespace baton::drive {

enum class Milestone { Commit, DomContentLoaded, Load, NetworkIdle };
constexpr auto namesOf(Milestone /*tag*/) {
    return std::array{"commit", "domcontentloaded", "load", "networkidle"};
}

struct Arrival {
    QString url;
    QString title;
    /// The HTTP status, or 0 if there was no response.
    int status = 0;
};

/// Throws `NavigationFailed` with the browser's reason, or `WaitTimeout`.
Task<Arrival> navigate(Page page, QString url, Milestone milestone);

} // namespace baton::drive
