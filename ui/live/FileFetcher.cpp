#include "ui/live/FileFetcher.h"

#include "core/client/BrokerLink.h"
#include "core/types/Limits.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>

#include <unistd.h>

namespace baton::ui {
namespace {

struct FileWords {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::FileFetcher)
};

Error unwritable(const QSaveFile& file) {
    const QString cause = file.error() == QFile::NoError ? qt_error_string() : file.errorString();
    return {ErrorCode::Unavailable,
            Message::verbatim(FileWords::tr("%1 cannot be written: %2. Choose another place.")
                                  .arg(QDir::toNativeSeparators(file.fileName()), cause))};
}

} // namespace

QString safeFileName(const QString& name) {
    constexpr int longestBytes = 200;
    constexpr int longestExtension = 16;
    static const QRegularExpression folders(R"(^.*[/\\])", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression unseen(R"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}])");
    static const QRegularExpression reserved("[:*?\"<>|]");
    // A file dialog expands a leading `~` or `$`.
    static const QRegularExpression edges(R"(^[\s.~$-]+|[\s.]+$)");
    QString safe = name.right(limits::url).remove(folders).remove(unseen).replace(reserved, "_").simplified();
    safe.remove(edges);
    const qsizetype dot = safe.lastIndexOf('.');
    const QString extension = dot > 0 && safe.size() - dot <= longestExtension ? safe.sliced(dot) : QString();
    safe.chop(extension.size());
    safe.truncate(longestBytes);
    while (!safe.isEmpty() &&
           (safe.back().isHighSurrogate() || (safe + extension).toUtf8().size() > longestBytes))
        safe.chop(1);
    return safe.isEmpty() ? FileWords::tr("download", "the name of a file that has none") : safe + extension;
}

void FileFetcher::setReachable(bool reachable) {
    if (reachable)
        reachable_.resolve();
    else if (reachable_.isSettled())
        reachable_ = {};
}

Task<> FileFetcher::save(protocol::OfferedFile file, QString path, Progress progress) {
    QSaveFile target(path);
    if (!target.open(QIODevice::WriteOnly))
        throw unwritable(target);
    // It may hold recovery codes. Some file systems have no permissions, and are still a place to save it.
    target.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    target.unsetError();
    for (qint64 offset = 0;;) {
        const QByteArray piece = co_await readPiece(file, offset);
        if (piece.isEmpty())
            break;
        if (target.write(piece) != piece.size())
            throw unwritable(target);
        offset += piece.size();
        progress(offset);
    }
    // Qt 6.4's commit ignores a failed flush or sync.
    if (!target.flush() || ::fsync(target.handle()) != 0 || !target.commit())
        throw unwritable(target);
}

Task<QByteArray> FileFetcher::load(protocol::OfferedFile file) {
    QByteArray bytes;
    while (bytes.size() <= limits::offeredBytes) {
        const QByteArray piece = co_await readPiece(file, bytes.size());
        if (piece.isEmpty())
            co_return bytes;
        bytes += piece;
    }
    throw Error(ErrorCode::TooLarge, Message::verbatim(FileWords::tr("The file is too large.")));
}

Task<QByteArray> FileFetcher::readPiece(protocol::OfferedFile file, qint64 offset) {
    const protocol::ReadFile command{file.id, static_cast<double>(offset)};
    std::optional<protocol::FileBytes> piece;
    while (!piece) {
        co_await reachable_;
        const int view = link_.currentView();
        try {
            const protocol::FileBytes reply = co_await link_.call(command);
            piece = reply;
        } catch (const Error&) {
            // A change of tab or a lost connection refuses the piece that was on its way, and not the file.
            if (reachable_.isSettled() && link_.currentView() == view)
                throw;
        }
    }
    if (piece->base64.isEmpty() && command.offset < file.received)
        throw Error(ErrorCode::Unavailable,
                    Message::verbatim(FileWords::tr("Only a part of the file came. Download it again.")));
    co_return QByteArray::fromBase64(piece->base64.toLatin1());
}

} // namespace baton::ui
