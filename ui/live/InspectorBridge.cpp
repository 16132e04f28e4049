#include "ui/live/InspectorBridge.h"

#include "core/net/WebSockets.h"
#include "core/platform/Random.h"
#include "core/types/Limits.h"

namespace baton::ui {

InspectorBridge::InspectorBridge(client::BrokerAddress broker, QString path, QObject* parent)
    : QObject(parent), broker_(std::move(broker)), path_(std::move(path)), secret_('/' + randomSecret()) {
    server_.listen(QHostAddress::LocalHost);
    connect(&server_, &QWebSocketServer::newConnection, this, &InspectorBridge::accept);
}

QUrl InspectorBridge::url() const {
    return QString("ws://127.0.0.1:%1%2").arg(server_.serverPort()).arg(secret_);
}

void InspectorBridge::accept() {
    QWebSocket* inspector = server_.nextPendingConnection();
    if (digest(inspector->requestUrl().path()) != digest(secret_))
        return inspector->deleteLater();
    secret_ = randomSecret();
    tune(*inspector, limits::cdpCommand);
    tune(upstream_, limits::cdpMessage);
    connect(inspector, &QWebSocket::textMessageReceived, this, [this](const QString& text) {
        if (upstream_.state() == QAbstractSocket::ConnectedState)
            upstream_.sendTextMessage(text);
        else
            early_ << text;
    });
    connect(&upstream_, &QWebSocket::connected, this, [this] {
        for (const QString& text : std::exchange(early_, {}))
            upstream_.sendTextMessage(text);
    });
    connect(&upstream_, &QWebSocket::textMessageReceived, inspector, &QWebSocket::sendTextMessage);
    onFailure(upstream_, inspector, [inspector](const QString& /*reason*/) { inspector->close(); });
    broker_.open(upstream_, path_);
}

} // namespace baton::ui
