#pragma once

#include "core/cdp/Connection.h"

/// Baton's scripts run in a world of their own, which shares the page's DOM but none of its JavaScript.
namespace baton::browser {

inline constexpr auto worldName = "baton";

/// The expression's value, awaited if it is a promise. Throws if the script does.
Task<QJsonValue> evaluate(cdp::Session session, QString frameId, QString expression);

/// Runs the expression in every frame that the session reaches. A frame that fails costs no other.
Task<> evaluateInEveryFrame(cdp::Session session, QString expression);

} // namespace baton::browser
