#include "core/vault/KeyFile.h"

#include "core/platform/Files.h"
#include "core/types/Limits.h"

#include <QFile>
#include <QMessageAuthenticationCode>

#include <algorithm>

namespace baton::vault {

KeyFile::KeyFile(const QString& path) : path_(credentialPath(path)) {}

Task<QByteArray> KeyFile::read(QString id) {
    const auto unusable = [this](const Message& reason) {
        return Error(ErrorCode::Unavailable,
                     Message("The key file %1 cannot be used: %2.").arg(path_, reason),
                     "Check \"vault_key_file\" in settings.json. To make one: umask 077; head -c 32 "
                     "/dev/urandom | base64 > FILE");
    };
    QFile file(path_);
    if (!file.open(QIODevice::ReadOnly))
        throw unusable(Message::verbatim(file.errorString()));
    if (file.permissions().testFlag(QFile::ReadOther))
        throw unusable(Message("every user can read it"));
    const QByteArray content = file.read(limits::mebibyte);
    // Trimmed, so that an editor's line ending does not change the keys.
    const QByteArray secret = content.trimmed();
    // One file of random bytes in 22 starts or ends with a byte that reads as white space.
    const bool isText = std::ranges::all_of(secret, [](char byte) { return byte >= ' ' && byte <= '~'; });
    if ((isText ? secret : content).size() < keySize)
        throw unusable(Message("it has fewer than %1 bytes").arg(keySize));
    co_return QMessageAuthenticationCode::hash(id.toUtf8(), secret, QCryptographicHash::Sha256);
}

Task<> KeyFile::remove(QString /*id*/) {
    co_return;
}

Task<QString> KeyFile::probe() {
    co_await read("probe");
    co_return path_;
}

} // namespace baton::vault
