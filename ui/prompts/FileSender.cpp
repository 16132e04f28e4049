#include "ui/prompts/FileSender.h"

#include "core/types/Limits.h"
#include "ui/widgets/ProgressLine.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QMimeDatabase>

namespace baton::ui {
namespace {

struct FileSender {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::FileSender)
};

constexpr qsizetype pieceSize = 256 * limits::kibibyte;

Error unreadable(const QString& path) {
    return {
        ErrorCode::Validation,
        Message::verbatim(FileSender::tr("%1 cannot be read, so no file was given to the page.").arg(path))};
}

/// Gives the total size of the files, or throws if they cannot be sent.
qint64 check(const QStringList& paths) {
    qint64 bytes = 0;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        if (!file.isFile() || !file.isReadable())
            throw unreadable(path);
        bytes += file.size();
    }
    if (bytes > limits::uploadBytes || paths.size() > limits::uploadFiles)
        throw Error(ErrorCode::TooLarge,
                    Message::verbatim(FileSender::tr("One choice can have at most %1 files and %2 MiB.")
                                          .arg(limits::uploadFiles)
                                          .arg(limits::uploadBytes / limits::mebibyte)));
    return bytes;
}

} // namespace

QStringList nameFiltersFor(const QString& accept) {
    QStringList globs;
    for (const QString& each : accept.toLower().remove(' ').split(',', Qt::SkipEmptyParts)) {
        if (each.startsWith('.'))
            globs << '*' + each;
        else
            for (const QMimeType& type : QMimeDatabase().allMimeTypes())
                if (type.name() == each || (each.endsWith(u"/*") && type.name().startsWith(each.chopped(1))))
                    globs << type.globPatterns();
    }
    static const QRegularExpression plain(R"(^\*(\.[\w+-]+)+$)");
    globs = globs.filter(plain);
    const QStringList all{FileSender::tr("All files (*)")};
    return globs.isEmpty()
               ? all
               : QStringList{FileSender::tr("What the page accepts (%1)").arg(globs.join(' '))} + all;
}

Task<> sendFiles(client::BrokerLink* link, int prompt, QStringList paths) {
    const double total = std::max<qint64>(check(paths), 1);
    qint64 sent = 0;
    ProgressEntry sending(FileSender::tr("Sending %n files…", nullptr, static_cast<int>(paths.size())));
    for (const QString& path : paths) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw unreadable(path);
        // By its name, as a browser does.
        const QMimeType type = QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchExtension);
        protocol::FilePiece piece{prompt, true, QFileInfo(path).fileName(),
                                  type.isDefault() ? QString() : type.name()};
        while (piece.first || !file.atEnd()) {
            const QByteArray bytes = file.read(pieceSize);
            piece.data = bytes.toBase64();
            if (file.error() != QFile::NoError)
                throw unreadable(path);
            co_await link->call(piece);
            piece.first = false;
            sending.setShare((sent += bytes.size()) / total);
        }
    }
}

} // namespace baton::ui
