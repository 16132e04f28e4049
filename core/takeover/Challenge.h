#pragma once

#include "core/takeover/Condition.h"

namespace baton {

enum class ChallengeType { Totp, Sms, Push };
constexpr auto namesOf(ChallengeType /*tag*/) {
    return std::array{"totp", "sms", "push"};
}

/// What makes a takeover a request for a one-time code, or for an approval on another device.
struct Challenge {
    ChallengeType type = ChallengeType::Push;
    /// Where the code goes. A push has none.
    std::optional<Locator> target;
    /// Of the field's frame and of the tab, when it was asked for.
    QString origin;
    QString pageOrigin;
};

} // namespace baton
