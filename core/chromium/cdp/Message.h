#pragma once

#include <QByteArrayView>
#include <QJsonObject>

namespace baton::cdp {

/// A message from a browser.
struct Message {
    QJsonObject json;
    /// The base64 picture of a `Page.screencastFrame`, which is left out of `json`. It points into
    /// `source`.
    QByteArrayView picture;
    QByteArray source;

    /// Slices the picture out before parsing, since it is nearly all of a frame. Text that is not a
    /// JSON object gives an empty message.
    static Message parse(const QByteArray& text);

    QString method() const { return json[u"method"].toString(); }
    QJsonObject params() const { return json[u"params"].toObject(); }
};

} // namespace baton::cdp
