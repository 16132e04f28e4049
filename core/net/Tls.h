#pragma once

#include <QString>

class QAbstractSocket;
class QSslCertificate;
class QSslConfiguration;

namespace baton::tls {

/// Adds the authorities of the `ca_file` setting to those that this process trusts. Empty adds none.
void trustAuthorities(const QString& file);

/// From the settings' two PEM files. An error names the setting.
QSslConfiguration serverConfiguration(const QString& certificateFile, const QString& keyFile);

/// SHA-256, as `openssl x509 -fingerprint -sha256` prints it.
QString fingerprintOf(const QSslCertificate& certificate);
/// In any case, and with or without its colons. An empty one matches nothing.
bool hasFingerprint(const QSslCertificate& certificate, const QString& fingerprint);

/// What has been written to a socket and has not left, encrypted or not.
qint64 unsent(const QAbstractSocket& socket);

} // namespace baton::tls
