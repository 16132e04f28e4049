#pragma once

#include "core/takeover/Takeover.h"

#include <QJsonObject>

namespace baton::api::feather {

/// Feather has no word for a cancellation. Baton reports one as a timeout with `cancelled` set, so that
/// Feather's clients do not carry on.
inline QJsonObject withCancellation(QJsonObject data, const Takeover& takeover) {
    if (takeover.state.status == Status::Cancelled)
        data.insert("cancelled", true);
    return data;
}

/// `{resumedBy}` of a takeover that has ended.
inline QJsonObject resumption(const Takeover& ended) {
    const char* by = ended.state.status != Status::Completed     ? "timeout"
                     : ended.state.resumedBy == ResumedBy::Human ? "human"
                                                                 : "signal";
    return withCancellation({{"resumedBy", by}}, ended);
}

} // namespace baton::api::feather
