#pragma once

#include "core/takeover/Condition.h"

namespace baton::page {

/// Whether a `logged_in` path matches only because the site's sign-in page lies below it, as `/admin/login/`
/// does below `/admin/`.
bool isSignInBelow(const Condition& loggedIn, const QString& url);

} // namespace baton::page
