#include "core/chromium/launch/UploadFolder.h"

#include "core/errors/Error.h"
#include "core/platform/Random.h"
#include "core/types/Limits.h"

#include <QDir>
#include <QRegularExpression>

namespace baton::chromium {
namespace {

constexpr qsizetype longestName = 255;
// Even an empty file and its folder take this much.
constexpr qsizetype overhead = 64 * limits::kibibyte;
constexpr auto prefix = "upload";

qint64 storedIn(const QString& folder) {
    qint64 size = 0;
    for (const QFileInfo& each : QDir(folder).entryInfoList({prefix + QString("_*")}, QDir::Dirs))
        for (const QFileInfo& file : QDir(each.filePath()).entryInfoList(QDir::Files | QDir::Hidden))
            size += std::max<qint64>(file.size(), overhead);
    return size;
}

} // namespace

QString storeUpload(const QString& folder, const QString& name, const QByteArray& content) {
    static const QRegularExpression unfit(R"([/\\\p{Cc}]|^\.\.?$)");
    if (name.contains(unfit) || name.toUtf8().size() > longestName)
        throw Error::invalid(
            "name", Message("must be a file's name of at most %1 bytes, with no folder").arg(longestName));
    if (storedIn(folder) + content.size() > limits::storedUploads)
        throw Error(ErrorCode::TooLarge,
                    Message("A session's uploads may take at most %1 MiB.")
                        .arg(limits::storedUploads / limits::mebibyte),
                    "Start another session.");
    // Each file gets a folder, so that two may have the same name. None is made if the browser's has gone.
    const QString own = randomId(prefix);
    QFile file(QString("%1/%2/%3").arg(folder, own, name));
    if (!QDir(folder).mkdir(own) || !file.open(QIODevice::WriteOnly) ||
        file.write(content) != content.size() || !file.flush()) {
        const QString cause = file.errorString();
        file.remove();
        throw Error(ErrorCode::Unavailable, Message("The upload cannot be stored: %1.").arg(cause));
    }
    return file.fileName();
}

} // namespace baton::chromium
