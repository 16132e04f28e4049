#pragma once

#include "core/base/Async.h"
#include "core/client/BrokerAddress.h"

#include <QNetworkAccessManager>

namespace baton::client {

/// Calls a broker's HTTP API.
class Api {
public:
    /// No call waits longer, so a long poll must ask for less.
    static constexpr Duration patience = 60s;

    explicit Api(Locator locate) : locate_(std::move(locate)) {}

    /// The answer's body. Throws the broker's error, or `BrokerUnreachable`.
    Task<QJsonObject> call(QByteArray method, QString path, QJsonObject body = QJsonObject());

private:
    Locator locate_;
    QNetworkAccessManager network_;
};

/// One part of a path.
QString escaped(const QString& text);

} // namespace baton::client
