#include "core/platform/Files.h"

#include "core/errors/Error.h"

#include <QDir>
#include <QSaveFile>
#include <QTemporaryFile>

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace baton {
namespace {

constexpr auto writeRemedy = "Check the folder's permissions and free space.";
/// More than a database needs to open and to commit.
constexpr qsizetype leastRoom = 65536;

/// Call it straight after the write that failed, since it reads `errno`.
void throwIfFull(const QString& path) {
    if (const int cause = errno; cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        throw Error(ErrorCode::Unavailable,
                    Message("The disk is full: nothing more can be written to %1.").arg(path),
                    "Free some space, and try again.");
}

/// Gives `errno`, or 0.
int syncWith(int (*sync)(int), const QString& path) {
    const int file = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    const int cause = file < 0 || sync(file) != 0 ? errno : 0;
    if (file >= 0)
        ::close(file);
    return cause;
}

Error notSynced(const QString& path, int cause) {
    return {ErrorCode::Unavailable,
            Message("%1 cannot be synced to the disk: %2.").arg(path, qt_error_string(cause)),
            "The last change has been made, but a power cut could undo it. Check the disk."};
}

} // namespace

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Unavailable, Message("%1 cannot be read: %2.").arg(path, file.errorString()));
    return file.readAll();
}

QByteArray readIfThere(const QString& path) {
    return QFile::exists(path) ? readFile(path) : QByteArray();
}

QString credentialPath(const QString& path) {
    return QDir(qEnvironmentVariable("CREDENTIALS_DIRECTORY")).filePath(path);
}

void writePrivateFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    errno = 0;
    // Qt 6.4's commit ignores a failed flush or sync, and would put a cut-off file in place of the good one.
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(content) != content.size() || !file.flush() || ::fsync(file.handle()) != 0 ||
        !file.commit()) {
        throwIfFull(path);
        const QString cause = file.error() == QFile::NoError ? qt_error_string() : file.errorString();
        throw Error(ErrorCode::Unavailable, Message("%1 cannot be written: %2.").arg(path, cause),
                    writeRemedy);
    }
    syncFolder(QFileInfo(path).path());
}

void removePrivateFile(const QString& path) {
    QFile file(path);
    if (!file.exists())
        return;
    if (!file.remove())
        throw Error(ErrorCode::Unavailable,
                    Message("%1 cannot be deleted: %2.").arg(path, file.errorString()));
    syncFolder(QFileInfo(path).path());
}

void makePrivateFolder(const QString& path) {
    QStringList parents;
    for (QFileInfo folder(QDir(path).absolutePath()); !folder.isDir(); folder.setFile(folder.path()))
        parents << folder.path();
    if (parents.isEmpty())
        return;
    errno = 0;
    if (!QDir().mkpath(path) ||
        !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)) {
        throwIfFull(path);
        throw Error(ErrorCode::Unavailable, Message("The folder %1 cannot be made.").arg(path), writeRemedy);
    }
    for (const QString& parent : parents)
        syncFolder(parent);
}

void syncFile(const QString& path) {
    if (const int cause = syncWith(::fdatasync, path); cause != 0)
        throw notSynced(path, cause);
}

void syncFolder(const QString& path) {
    // A user may export to a folder that they cannot list, or to a file system that cannot sync one.
    if (const int cause = syncWith(::fsync, path); cause != 0 && cause != EACCES && cause != EINVAL)
        throw notSynced(path, cause);
}

void requireRoomIn(const QString& folder) {
    QTemporaryFile trial(folder + "/room");
    errno = 0;
    if (!trial.open() || trial.write(QByteArray(leastRoom, 'x')) != leastRoom || !trial.flush())
        throwIfFull(folder);
}

} // namespace baton
