#pragma once

#include "core/async/Task.h"
#include "core/protocol/Tools.h"

#include <functional>

namespace baton::client {
class BrokerLink;
}

namespace baton::ui {

/// A site's name for a file, as a name that is no path, is not hidden, and shows its true extension.
QString safeFileName(const QString& name);

/// Brings offered files from the broker. Its coroutines belong to whoever awaits them, and must not outlive
/// it.
class FileFetcher {
public:
    /// Hears how many bytes have come.
    using Progress = std::function<void(qint64)>;

    explicit FileFetcher(client::BrokerLink& link) : link_(link) {}

    /// The broker gives files only to a console that watches the page which it holds. Otherwise fetching
    /// waits.
    void setReachable(bool reachable);
    /// Replaces the file at `path` once all has come. A failure, or cancelling, leaves the disk as it was.
    Task<> save(protocol::OfferedFile file, QString path, Progress progress);
    Task<QByteArray> load(protocol::OfferedFile file);

private:
    /// Empty at the end of the file.
    Task<QByteArray> readPiece(protocol::OfferedFile file, qint64 offset);

    client::BrokerLink& link_;
    /// Settled while the broker can be asked.
    Deferred<> reachable_;
};

} // namespace baton::ui
