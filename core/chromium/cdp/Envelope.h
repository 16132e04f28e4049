#pragma once

#include <QByteArray>
#include <QJsonObject>

#include <optional>

namespace baton::cdp {

/// The members of a CDP message as slices of its text, so that it can be routed without reading its payload.
/// An absent member is empty. `method` and `sessionId` lack their quotes; the others are JSON.
struct Envelope {
    QByteArrayView id;
    QByteArrayView method;
    QByteArrayView params;
    QByteArrayView result;
    QByteArrayView error;
    QByteArrayView sessionId;

    /// Nothing unless the text is one object. A client cannot slip a member past this reader to the browser,
    /// because comments are refused, and `toText` writes only what was found here.
    static std::optional<Envelope> slice(QByteArrayView text);
    QByteArray toText() const;

    /// Parses the payload, which is what the rest of this type avoids.
    QJsonObject readParams() const;
    QJsonObject readResult() const;
};

} // namespace baton::cdp
