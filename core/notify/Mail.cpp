#include "core/notify/SmtpDialogue.h"
#include "core/platform/Files.h"

#include <QBuffer>
#include <QDateTime>
#include <QNetworkProxy>
#include <QRegularExpression>
#include <QSysInfo>
#include <QUdpSocket>
#include <QUrl>

#include <curl/curl.h>

namespace baton::notify {
namespace {

constexpr qsizetype longestMail = 50000;
constexpr qsizetype base64Line = 76;
// A character has at most four bytes, so this many keep an encoded word within its 75 characters.
constexpr qsizetype charactersPerWord = 10;
// The time for the server to greet and accept the password. Giving up that early cannot cause a duplicate
// mail.
constexpr Duration openingTime = 1min;
// RFC 5321, 4.5.3.2.6: a server that is slow to confirm a message will most likely deliver it.
constexpr std::chrono::seconds replyTime = 10min;
constexpr Duration mailTime = 2 * replyTime;

/// What libcurl's callbacks share.
struct Transfer {
    SmtpDialogue dialogue;
    const std::atomic_bool* stop;
};

/// Encodes the text as RFC 2047 says, unless it is plain ASCII.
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

QByteArray messageOf(const MailServer& server, const OutgoingMessage& outgoing) {
    const QByteArray from = server.from.toUtf8();
    QByteArray message =
        "Date: " +
        QDateTime::fromMSecsSinceEpoch(epochMs(outgoing.now), Qt::UTC).toString(Qt::RFC2822Date).toUtf8() +
        "\r\nFrom: Baton <" + from + ">\r\nTo: " + outgoing.channel.to.join(",\r\n ").toUtf8() +
        "\r\nSubject: " + headerText(subjectOf(outgoing.notices)) + "\r\nMessage-ID: <" +
        outgoing.id.toUtf8() + from.mid(from.indexOf('@')) +
        ">\r\nAuto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\nContent-Type: text/plain; "
        "charset=utf-8\r\n"
        "Content-Transfer-Encoding: base64\r\n\r\n";
    const QByteArray body =
        textOf(outgoing.notices, outgoing.channel, longestMail).replace('\n', "\r\n").toUtf8().toBase64();
    for (qsizetype at = 0; at < body.size(); at += base64Line)
        message += body.mid(at, base64Line) + "\r\n";
    return message;
}

std::size_t readMessage(char* into, std::size_t size, std::size_t count, void* buffer) {
    return static_cast<QBuffer*>(buffer)->read(into, static_cast<qint64>(size) * static_cast<qint64>(count));
}

int shouldStop(void* shared, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
               curl_off_t /*unused*/) {
    const auto* transfer = static_cast<const Transfer*>(shared);
    return transfer->stop->load() || transfer->dialogue.isOver() ? 1 : 0;
}

int traceDialogue(CURL* /*unused*/, curl_infotype kind, char* text, std::size_t size, void* shared) {
    SmtpDialogue& dialogue = static_cast<Transfer*>(shared)->dialogue;
    if (kind == CURLINFO_HEADER_OUT)
        dialogue.noteCommand(QByteArrayView(text, static_cast<qsizetype>(size)));
    else if (kind == CURLINFO_HEADER_IN)
        dialogue.noteReply(QByteArrayView(text, static_cast<qsizetype>(size)));
    return 0;
}

/// RFC 5321, 4.1.4: this machine's full name, or else the address from which it reaches the server.
QString greetingName(const QString& server) {
    if (const QString name = QSysInfo::machineHostName(); name.contains('.'))
        return name;
    // Connecting a datagram socket picks the route, and sends nothing.
    constexpr quint16 anyPort = 25;
    QUdpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(server, anyPort);
    QHostAddress own =
        socket.waitForConnected() ? socket.localAddress() : QHostAddress(QHostAddress::LocalHost);
    own.setScopeId({});
    return (own.protocol() == QAbstractSocket::IPv6Protocol ? "[IPv6:" : "[") + own.toString() + ']';
}

/// libcurl uses the URL's path as its name in EHLO. With no path, it would give the host's name up to its
/// first dot.
QByteArray urlOf(const MailServer& server) {
    QUrl url(server.url);
    if (url.path().size() <= 1)
        url.setPath('/' + greetingName(url.host()));
    return url.toEncoded();
}

} // namespace

Outcome mail(const MailServer& server, const OutgoingMessage& outgoing, const QString& authorities,
             const std::atomic_bool& stop) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> recipients(nullptr, curl_slist_free_all);
    for (const QString& address : outgoing.to)
        recipients.reset(curl_slist_append(recipients.release(), qUtf8Printable(address)));
    Transfer transfer{SmtpDialogue(outgoing.to), &stop};
    QBuffer message;
    message.setData(messageOf(server, outgoing));
    message.open(QIODevice::ReadOnly);

    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    set(CURLOPT_URL, urlOf(server).constData());
    set(CURLOPT_USE_SSL, static_cast<long>(server.tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    // The system's folder of certificate authorities is still trusted as well.
    if (!authorities.isEmpty())
        set(CURLOPT_CAINFO, qUtf8Printable(authorities));
    if (!server.user.isEmpty()) {
        set(CURLOPT_USERNAME, qUtf8Printable(server.user));
        set(CURLOPT_PASSWORD, qUtf8Printable(outgoing.secret));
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
    set(CURLOPT_XFERINFODATA, &transfer);
    set(CURLOPT_DEBUGFUNCTION, traceDialogue);
    set(CURLOPT_DEBUGDATA, &transfer);
    set(CURLOPT_VERBOSE, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    // This makes QUIT part of the transfer, where `shouldStop` can end the wait for its answer.
    set(CURLOPT_FORBID_REUSE, 1L);
    // A test gets less time, because a person is waiting for it and it is never retried.
    const bool isTest = outgoing.notices.front().event == Event::Test;
    set(CURLOPT_TIMEOUT_MS, static_cast<long>((isTest ? deliveryTime : mailTime).count()));
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(openingTime.count()));
    set(CURLOPT_SERVER_RESPONSE_TIMEOUT, static_cast<long>(replyTime.count()));

    const CURLcode result = curl_easy_perform(curl.get());
    set(CURLOPT_VERBOSE, 0L);
    return transfer.dialogue.outcome(result == CURLE_OK ? QString() : curl_easy_strerror(result));
}

} // namespace baton::notify
