#pragma once

#include "core/async/Task.h"
#include "core/chromium/cdp/Requests.h"
#include "core/chromium/cdp/Transport.h"

#include <QWebSocket>

namespace baton::cdp {

/// A WebSocket to a browser that somebody else started.
class SocketTransport : public Transport {
public:
    /// `patience` is for the handshake.
    SocketTransport(const page::BrowserAddress& address, Duration patience);

    /// Fails with the reason if the browser cannot be reached.
    const Deferred<>& opened() const { return opened_; }
    /// Whether the failure to open shows that the browser has ended.
    bool isGone() const;

    void send(const QByteArray& message) override;
    qint64 backlog() const override;
    void close() override;

private:
    QWebSocket socket_;
    Deferred<> opened_;
};

} // namespace baton::cdp
