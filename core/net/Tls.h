#pragma once

#include <QString>

class QAbstractSocket;
class QSslCertificate;
class QSslConfiguration;

namespace baton::tls {

/// Adds the authorities of the `ca_file` setting to those that this process trusts. Empty adds none.
void trustAuthorities(const QString& file);

/// Reads the two PEM files that the settings name. An error names the setting.
QSslConfiguration serverConfiguration(const QString& certificateFile, const QString& keyFile);

/// SHA-256, as `openssl x509 -fingerprint -sha256` prints it.
QString fingerprintOf(const QSslCertificate& certificate);
/// The fingerprint may be in either case, with or without colons. An empty one matches nothing.
bool hasFingerprint(const QSslCertificate& certificate, const QString& fingerprint);

/// The bytes that still wait in a socket's buffers, before or after encryption.
qint64 unsent(const QAbstractSocket& socket);

} // namespace baton::tls
