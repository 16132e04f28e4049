#pragma once

#include "core/chromium/drive/Page.h"
#include "core/takeover/Challenge.h"

namespace baton::drive {

/// Finds the field, and notes the origins that a code will be bound to.
Task<Challenge> prepareChallenge(Page page, ChallengeType type, std::optional<Locator> target);

/// Types key by key, into one field or a row of boxes. Throws `CodeForbidden` if the page or the field's
/// frame has another origin by now. No error quotes the code.
Task<> typeCode(Page page, Challenge challenge, QString code);

} // namespace baton::drive
