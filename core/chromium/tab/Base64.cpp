#include "core/chromium/tab/Base64.h"

#include <openssl/evp.h>

namespace baton::chromium {

QByteArray decodeBase64(QByteArrayView text) {
    // OpenSSL reads "=" as zero bits wherever it stands, and does not shorten the result for it.
    const qsizetype padding = text.endsWith("==") ? 2 : text.endsWith('=') ? 1 : 0;
    if (text.size() % 4 != 0 || text.chopped(padding).contains('='))
        return {};
    QByteArray bytes(text.size() / 4 * 3, Qt::Uninitialized);
    const int size =
        EVP_DecodeBlock(reinterpret_cast<uchar*>(bytes.data()), reinterpret_cast<const uchar*>(text.data()),
                        static_cast<int>(text.size()));
    if (size != bytes.size())
        return {};
    bytes.chop(padding);
    return bytes;
}

} // namespace baton::chromium
