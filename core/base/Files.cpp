#include "core/base/Files.h"

#include "core/base/Error.h"

#include <QDir>
#include <QSaveFile>

namespace baton {
namespace {

constexpr auto writeRemedy = "Check the folder's permissions and free space.";

} // namespace

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Unavailable, QString("%1 cannot be read: %2.").arg(path, file.errorString()));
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
    // Qt 6.4's commit ignores a failed flush, and would put a cut-off file in place of the good one.
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(content) != content.size() || !file.flush() || !file.commit())
        throw Error(ErrorCode::Unavailable,
                    QString("%1 cannot be written: %2.").arg(path, file.errorString()), writeRemedy);
}

void makePrivateFolder(const QString& path) {
    if (QFileInfo(path).isDir())
        return;
    if (!QDir().mkpath(path) ||
        !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Error(ErrorCode::Unavailable, QString("The folder %1 cannot be made.").arg(path), writeRemedy);
}

} // namespace baton
