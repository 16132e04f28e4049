#pragma once

#include "core/chromium/tab/Tab.h"

namespace baton::drive {

/// A frame, and the frames around it, the innermost first.
struct NestedFrame : chromium::Frame {
    std::vector<chromium::Frame> ancestors;
};

/// The main frame comes first, and a parent before its children. Frames that do not answer are left out.
Task<std::vector<NestedFrame>> framesOf(std::vector<cdp::Session> sessions);

/// Calls a function of the scripts that drive a page, such as `batonActions.aim`.
Task<QJsonValue> callIn(chromium::Frame frame, QString function, QJsonObject argument);
/// The same in `parent`, with the element that holds `child` as a second argument.
Task<QJsonValue> callOnOwner(chromium::Frame parent, chromium::Frame child, QString function,
                             QJsonObject argument);
/// Undefined if the frame has gone or does not answer.
Task<QJsonValue> orUndefined(Task<QJsonValue> call);

} // namespace baton::drive
