#pragma once

#include "core/client/BrokerAddress.h"

#include <QWebSocket>
#include <QWebSocketServer>

namespace baton::ui {

/// Carries one inspector's messages to a broker that has TLS, since DevTools knows nothing of the console's
/// pinned certificate. It listens on loopback, at an unguessable path.
class InspectorBridge : public QObject {
public:
    InspectorBridge(client::BrokerAddress broker, QString path, QObject* parent);

    QUrl url() const;

private:
    void accept();

    client::BrokerAddress broker_;
    QString path_;
    QString secret_;
    QWebSocketServer server_{QString(), QWebSocketServer::NonSecureMode};
    QWebSocket upstream_;
    /// What DevTools has said before the broker answered.
    QStringList early_;
};

} // namespace baton::ui
