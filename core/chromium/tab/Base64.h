#pragma once

#include <QByteArray>
#include <QByteArrayView>

namespace baton::chromium {

/// Decodes padded base64 by table, many times faster than Qt, which matters at one picture a frame.
/// Empty for anything else.
QByteArray decodeBase64(QByteArrayView text);

} // namespace baton::chromium
