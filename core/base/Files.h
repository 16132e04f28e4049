#pragma once

#include <QString>

namespace baton {

/// A whole file, or a bundled resource such as `:/sql/001.sql`.
QByteArray readFile(const QString& path);

/// Empty if there is no such file.
QByteArray readIfThere(const QString& path);

/// A setting's path to a secret. A relative one is among systemd's credentials, if it has given any.
QString credentialPath(const QString& path);

/// Replaces a file atomically with one that only its owner can read.
void writePrivateFile(const QString& path, const QByteArray& content);

/// Makes a folder that only its owner can enter, unless it exists.
void makePrivateFolder(const QString& path);

} // namespace baton
