#include "core/broker/SealedAddresses.h"

// The parts of a file are the URL, then each header's name and value.

namespace baton::broker {

Task<> SealedAddresses::keep(const QString& sessionKey, const page::BrowserAddress& address) {
    QByteArrayList parts{address.url.toEncoded()};
    for (const auto& [name, value] : address.headers.asKeyValueRange())
        parts << name.toUtf8() << value.toUtf8();
    return files_.update(sessionKey, [parts](vault::Content& content) {
        return std::exchange(content.parts, parts) != parts;
    });
}

Task<page::BrowserAddress> SealedAddresses::read(QString sessionKey) {
    const vault::Content content = co_await files_.read(sessionKey);
    QMap<QString, QString> headers;
    for (qsizetype i = 1; i + 1 < content.parts.size(); i += 2)
        headers.insert(content.parts[i], content.parts[i + 1]);
    co_return page::BrowserAddress::parse(content.parts.value(0), headers);
}

} // namespace baton::broker
