#pragma once

#include <QString>

namespace baton {

QByteArray randomBytes(qsizetype count);

/// A unique name such as `tk_5f0c2a9e41b7d3c8`. It is no secret.
QString randomId(const QString& prefix);

/// 256 unguessable bits, safe in a URL or a header.
QString randomSecret();

/// BLAKE2b-256, in hex.
QString digest(const QString& text);

} // namespace baton
