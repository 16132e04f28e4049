#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace baton::gateway {

/// How an event is treated for a paused agent, so that the agent learns nothing that a person types.
enum class Treatment {
    Show,
    Redact,
    /// Kept until the pause ends, because the page waits for the agent's answer.
    Defer,
    Drop,
};

/// An event that is not known is dropped.
Treatment treatmentOf(QByteArrayView method);

/// An event's params without bodies, credentials, socket frames, or the text of logs and exceptions.
QJsonObject redacted(QByteArrayView method, QJsonObject params);

/// The headers that `redacted` leaves out, as Fetch's commands list them. Both of CDP's forms are read.
QJsonArray privateHeaders(const QJsonValue& headers);

} // namespace baton::gateway
