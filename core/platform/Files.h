#pragma once

#include <QString>

namespace baton {

/// A whole file, or a bundled resource such as `:/sql/001.sql`.
QByteArray readFile(const QString& path);

/// Empty if there is no such file.
QByteArray readIfThere(const QString& path);

/// Resolves a setting's path to a secret. A relative path is looked up in systemd's credentials folder, if
/// there is one.
QString credentialPath(const QString& path);

// The next three functions sync to the disk, so their changes survive a power cut. Any thread may call them.

/// Replaces a file atomically with one that only its owner can read.
void writePrivateFile(const QString& path, const QByteArray& content);

/// Does nothing if there is no such file.
void removePrivateFile(const QString& path);

/// Makes a folder that only its owner can enter, unless it exists.
void makePrivateFolder(const QString& path);

/// Flushes a file's data to the disk.
void syncFile(const QString& path);

/// Flushes a folder's list of files to the disk, as is needed after making, renaming or removing one.
void syncFolder(const QString& path);

/// Throws if the disk that holds a folder is full. Call it when a library fails without saying why.
void requireRoomIn(const QString& folder);

} // namespace baton
