#include "core/http/FileResponse.h"

#include "core/net/Tls.h"
#include "core/types/Limits.h"

#include <QFile>
#include <QSslSocket>
#include <QUrl>

namespace baton::http {
namespace {

constexpr qsizetype pieceSize = 256 * limits::kibibyte;

void streamFile(const std::shared_ptr<QFile>& file, QTcpSocket* socket) {
    const auto next = [file, socket] {
        if (!file->isOpen() || tls::unsent(*socket) > pieceSize)
            return;
        if (socket->write(file->read(pieceSize)) > 0)
            return;
        file->close();
        socket->disconnectFromHost();
    };
    QObject::connect(socket, &QTcpSocket::bytesWritten, socket, next, Qt::QueuedConnection);
    if (const auto* secure = qobject_cast<QSslSocket*>(socket))
        QObject::connect(secure, &QSslSocket::encryptedBytesWritten, socket, next, Qt::QueuedConnection);
    next();
}

} // namespace

Response fileResponse(const QString& path, const QString& name) {
    const auto file = std::make_shared<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        throw Error(ErrorCode::NotFound, "The file is no longer there.");
    return {
        .headers = {{"Content-Type", "application/octet-stream"},
                    {"Content-Length", QByteArray::number(file->size())},
                    {"Content-Disposition", "attachment; filename*=UTF-8''" + QUrl::toPercentEncoding(name)}},
        .stream = std::bind_front(streamFile, file)};
}

} // namespace baton::http
