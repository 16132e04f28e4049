#include "core/client/Api.h"

#include "core/base/Json.h"
#include "core/base/Ownership.h"
#include "core/base/Urls.h"

#include <QJsonDocument>
#include <QNetworkReply>

namespace baton::client {

Task<QJsonObject> Api::call(QByteArray method, QString path, QJsonObject body) {
    const BrokerAddress address = locate_();
    QNetworkRequest request = address.request(path);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setTransferTimeout(static_cast<int>(patience.count()));
    const LaterPtr<QNetworkReply> reply(
        network_.sendCustomRequest(request, method, body.isEmpty() ? QByteArray() : json::compact(body)));
    const Deferred<> finished;
    QObject::connect(reply.get(), &QNetworkReply::finished, reply.get(), [finished] { finished.resolve(); });
    co_await finished;

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QJsonObject answer =
        QJsonDocument::fromJson(reply->isOpen() ? reply->readAll() : QByteArray()).object();
    if (const QJsonValue error = answer[u"error"]; error.isObject())
        throw Error(errorCodeFromWire(error[u"code"].toString()), error[u"message"].toString(), QString(),
                    error[u"details"].toObject());
    if (status / 100 != 2 || answer.isEmpty())
        throw Error(ErrorCode::BrokerUnreachable,
                    QString("No broker answers at %1: %2.")
                        .arg(withoutSecrets(address.url.toString()),
                             status == 0 ? reply->errorString() : QString("HTTP %1").arg(status)),
                    "Start \"baton\" or \"batonctl serve\", or check BATON_URL.");
    co_return answer;
}

QString escaped(const QString& text) {
    return QUrl::toPercentEncoding(text);
}

} // namespace baton::client
