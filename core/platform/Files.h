#pragma once

#include <QString>

namespace baton {

/// A whole file, or a bundled resource such as `:/sql/001.sql`.
QByteArray readFile(const QString& path);

/// Empty if there is no such file.
QByteArray readIfThere(const QString& path);

/// A setting's path to a secret. A relative one is among systemd's credentials, if it has given any.
QString credentialPath(const QString& path);

// What the next three have done survives a power cut. They wait for the disk, and suit any thread.

/// Replaces a file atomically with one that only its owner can read.
void writePrivateFile(const QString& path, const QByteArray& content);

/// Does nothing if there is no such file.
void removePrivateFile(const QString& path);

/// Makes a folder that only its owner can enter, unless it exists.
void makePrivateFolder(const QString& path);

/// Puts what has been written to a file on the disk.
void syncFile(const QString& path);

/// Puts the list of a folder's files on the disk, as is needed after making, renaming or removing one.
void syncFolder(const QString& path);

/// Throws if the disk that holds a folder is full. For after a failure whose cause a library does not tell.
void requireRoomIn(const QString& folder);

} // namespace baton
