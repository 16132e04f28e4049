#pragma once

#include "core/chromium/cdp/Transport.h"

#include <QLocalSocket>

namespace baton::cdp {

/// `--remote-debugging-pipe`: messages that end in a NUL byte, over a socket pair.
class PipeTransport : public Transport {
public:
    /// Takes over the descriptor.
    explicit PipeTransport(qintptr descriptor);

    void send(const QByteArray& message) override;
    qint64 backlog() const override { return socket_.bytesToWrite(); }
    void close() override;

private:
    void read();

    QLocalSocket socket_;
    QByteArray partial_;
};

} // namespace baton::cdp
