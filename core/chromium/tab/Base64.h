#pragma once

#include <QByteArray>
#include <QByteArrayView>

namespace baton::chromium {

/// Decodes padded base64 with OpenSSL, which is 20 times as fast as Qt. That matters at one picture a frame.
/// Empty for anything else.
QByteArray decodeBase64(QByteArrayView text);

} // namespace baton::chromium
