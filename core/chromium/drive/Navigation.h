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
    /// Of the HTTP response; 0 if there was none.
    int status = 0;
};

/// Throws `NavigationFailed` with the browser's reason, or `WaitTimeout`.
Task<Arrival> navigate(Page page, QString url, Milestone milestone);

} // namespace baton::drive
