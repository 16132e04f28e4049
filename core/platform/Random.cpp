#include "core/platform/Random.h"

#include <sodium.h>

#include <array>

namespace baton {
namespace {

void startSodium() {
    static const bool started = sodium_init() >= 0;
    if (!started)
        qFatal("libsodium cannot start");
}

} // namespace

QByteArray randomBytes(qsizetype count) {
    startSodium();
    QByteArray bytes(count, Qt::Uninitialized);
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

QString randomId(const QString& prefix) {
    return prefix + '_' + randomBytes(8).toHex();
}

QString randomSecret() {
    return randomBytes(32).toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QString digest(const QString& text) {
    startSodium();
    const QByteArray bytes = text.toUtf8();
    QByteArray hash(crypto_generichash_BYTES, Qt::Uninitialized);
    crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                       reinterpret_cast<const unsigned char*>(bytes.constData()), bytes.size(), nullptr, 0);
    return hash.toHex();
}

} // namespace baton
