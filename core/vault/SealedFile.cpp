#include "core/vault/SealedFile.h"

#include "core/base/Json.h"
#include "core/base/Random.h"

#include <QDataStream>
#include <QFile>
#include <QJsonDocument>

#include <sodium.h>

namespace baton::vault::sealed {
namespace {

constexpr QByteArrayView magic = "BATON VAULT\n";
constexpr qsizetype nonceSize = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr qsizetype tagSize = crypto_aead_xchacha20poly1305_ietf_ABYTES;

const uchar* bytes(QByteArrayView view) {
    return reinterpret_cast<const uchar*>(view.data());
}

} // namespace

QByteArray seal(const Head& head, const QByteArrayList& parts, const QByteArray& key) {
    const auto line = json::object("version", head.version, "name", head.name, "key", head.keyId, "key_kind",
                                   head.keyKind, "about", head.about);
    const QByteArray start = magic.toByteArray() + json::compact(line) + '\n';
    QByteArray plain;
    QDataStream out(&plain, QIODevice::WriteOnly);
    for (const QByteArray& part : parts)
        out << part;

    const QByteArray nonce = randomBytes(nonceSize);
    QByteArray cipher(plain.size() + tagSize, Qt::Uninitialized);
    crypto_aead_xchacha20poly1305_ietf_encrypt(reinterpret_cast<uchar*>(cipher.data()), nullptr, bytes(plain),
                                               plain.size(), bytes(start), start.size(), nullptr,
                                               bytes(nonce), bytes(key));
    return start + nonce + cipher;
}

std::optional<Head> readHead(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.read(magic.size()) != magic)
        return std::nullopt;
    const QJsonObject line = QJsonDocument::fromJson(file.readLine()).object();
    if (line.isEmpty())
        return std::nullopt;
    return Head{line[u"version"].toInt(), line[u"name"].toString(), line[u"key"].toString(),
                line[u"key_kind"].toString(), line[u"about"].toObject()};
}

std::optional<QByteArrayList> open(const QByteArray& file, const QByteArray& key) {
    const qsizetype startSize = file.indexOf('\n', magic.size()) + 1;
    if (startSize == 0 || file.size() < startSize + nonceSize + tagSize || sodium_init() < 0)
        return std::nullopt;
    const QByteArrayView nonce = QByteArrayView(file).sliced(startSize, nonceSize);
    const QByteArrayView cipher = QByteArrayView(file).sliced(startSize + nonceSize);
    QByteArray plain(cipher.size() - tagSize, Qt::Uninitialized);
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(reinterpret_cast<uchar*>(plain.data()), nullptr, nullptr,
                                                   bytes(cipher), cipher.size(), bytes(file), startSize,
                                                   bytes(nonce), bytes(key)) != 0)
        return std::nullopt;

    QByteArrayList parts;
    for (QDataStream in(plain); !in.atEnd();)
        in >> parts.emplace_back();
    return parts;
}

} // namespace baton::vault::sealed
