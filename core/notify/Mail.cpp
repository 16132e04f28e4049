#include "core/base/Files.h"
#include "core/notify/Delivery.h"

#include <QBuffer>
#include <QDateTime>
#include <QRegularExpression>

#include <curl/curl.h>

namespace baton::notify {
namespace {

constexpr qsizetype longestMail = 50000;
constexpr qsizetype base64Line = 76;
// Of four bytes at most, so that an encoded word stays within its 75 characters.
constexpr qsizetype charactersPerWord = 10;

/// RFC 2047, unless it is plain ASCII.
QByteArray headerText(const QString& text) {
    static const QRegularExpression special(R"([^ -~]|=\?)");
    if (!text.contains(special))
        return text.toLatin1();
    const std::u32string characters = text.toStdU32String();
    QByteArrayList words;
    for (std::size_t at = 0; at < characters.size(); at += charactersPerWord)
        words << "=?UTF-8?B?" +
                     QString::fromStdU32String(characters.substr(at, charactersPerWord)).toUtf8().toBase64() +
                     "?=";
    return words.join("\r\n ");
}

QByteArray messageOf(const MailServer& server, const Letter& letter) {
    const QByteArray from = server.from.toUtf8();
    QByteArray message =
        "Date: " +
        QDateTime::fromMSecsSinceEpoch(epochMs(letter.now), Qt::UTC).toString(Qt::RFC2822Date).toUtf8() +
        "\r\nFrom: Baton <" + from + ">\r\nTo: " + letter.channel.to.join(",\r\n ").toUtf8() +
        "\r\nSubject: " + headerText(subjectOf(letter.notices)) + "\r\nMessage-ID: <" + letter.id().toUtf8() +
        from.mid(from.indexOf('@')) +
        ">\r\nAuto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\nContent-Type: text/plain; "
        "charset=utf-8\r\n"
        "Content-Transfer-Encoding: base64\r\n\r\n";
    const QByteArray body =
        textOf(letter.notices, letter.channel, longestMail).replace('\n', "\r\n").toUtf8().toBase64();
    for (qsizetype at = 0; at < body.size(); at += base64Line)
        message += body.mid(at, base64Line) + "\r\n";
    return message;
}

std::size_t readMessage(char* into, std::size_t size, std::size_t count, void* buffer) {
    return static_cast<QBuffer*>(buffer)->read(into, static_cast<qint64>(size) * static_cast<qint64>(count));
}

int shouldStop(void* stop, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
               curl_off_t /*unused*/) {
    return static_cast<const std::atomic_bool*>(stop)->load() ? 1 : 0;
}

} // namespace

Outcome mail(const MailServer& server, const Letter& letter, const QString& authorities,
             const std::atomic_bool& stop) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> recipients(nullptr, curl_slist_free_all);
    for (const QString& address : letter.channel.to)
        recipients.reset(curl_slist_append(recipients.release(), qUtf8Printable(address)));
    QBuffer message;
    message.setData(messageOf(server, letter));
    message.open(QIODevice::ReadOnly);

    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    set(CURLOPT_URL, qUtf8Printable(server.url));
    set(CURLOPT_USE_SSL, static_cast<long>(server.tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    // The system's folder of authorities still counts.
    if (!authorities.isEmpty())
        set(CURLOPT_CAINFO, qUtf8Printable(authorities));
    if (!server.user.isEmpty()) {
        set(CURLOPT_USERNAME, qUtf8Printable(server.user));
        set(CURLOPT_PASSWORD, qUtf8Printable(letter.secret));
    }
    set(CURLOPT_MAIL_FROM, qUtf8Printable(server.from));
    set(CURLOPT_MAIL_RCPT, recipients.get());
    // One address that has gone must not keep the mail from the others.
    set(CURLOPT_MAIL_RCPT_ALLLOWFAILS, 1L);
    set(CURLOPT_UPLOAD, 1L);
    set(CURLOPT_READFUNCTION, readMessage);
    set(CURLOPT_READDATA, &message);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, shouldStop);
    set(CURLOPT_XFERINFODATA, &stop);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(deliveryTime.count()));

    const CURLcode result = curl_easy_perform(curl.get());
    if (result == CURLE_OK)
        return {};
    long reply = 0;
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply);
    const QString problem = curl_easy_strerror(result);
    return {reply >= 400 ? QString("%1 (SMTP %2)").arg(problem).arg(reply) : problem, reply >= 500};
}

} // namespace baton::notify
